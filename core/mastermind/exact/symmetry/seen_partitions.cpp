#include "mastermind/exact/symmetry/seen_partitions.hpp"

#include <algorithm>
#include <functional>
#include <string_view>

namespace perflab::mastermind {
namespace {

// Numbers the parts as they first appear, so that it does not matter which reply each has.
void label_parts(const Replies& replies, std::span<char> labels) {
  std::array<char, score_limit> label_of_score{};
  char last_label = 1;
  label_of_score[winning_score(replies.pegs)] = last_label;

  for (std::size_t secret = 0; secret < labels.size(); ++secret) {
    char& label = label_of_score[replies.scores[secret]];
    if (label == 0) {
      label = ++last_label;
    }
    labels[secret] = label;
  }
}

}  // namespace

void SeenPartitions::clear() {
  labels_.clear();
  links_.clear();
  latest_in_bucket_.fill(none);
}

bool SeenPartitions::insert(const Replies& replies) {
  const std::size_t size = replies.scores.size();
  const auto partition = [&](std::size_t number) {
    return std::string_view(labels_).substr(number * size, size);
  };

  labels_.resize((links_.size() + 1) * size);
  label_parts(replies, std::span(labels_).last(size));
  const std::string_view newest = partition(links_.size());

  const std::size_t hash = std::hash<std::string_view>()(newest);
  std::int32_t& latest = latest_in_bucket_[hash % latest_in_bucket_.size()];
  for (std::int32_t other = latest; other != none; other = links_[other].earlier) {
    if (links_[other].hash == hash && partition(other) == newest) {
      return false;
    }
  }

  links_.push_back({.hash = hash, .earlier = latest});
  latest = static_cast<std::int32_t>(links_.size() - 1);
  return true;
}

}  // namespace perflab::mastermind
