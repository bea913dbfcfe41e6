#include "tetris/queues/pattern.hpp"

#include <fmt/format.h>

#include <bit>
#include <cctype>

#include "common/error.hpp"
#include "common/text.hpp"
#include "tetris/fumen/quiz.hpp"
#include "tetris/lines.hpp"

namespace perflab::tetris {
namespace {

class Parser {
 public:
  explicit Parser(std::string_view text) : whole_(text), rest_(text) {}

  std::vector<Pattern::Draw> read_draws() {
    std::vector<Pattern::Draw> draws;
    while (!rest_.empty()) {
      if (take(", \t")) {
        continue;
      }

      const bool is_set = rest_[0] == '*' || rest_[0] == '[';
      const PieceSet bag = is_set ? read_set() : set_of(read_piece());
      const int count = is_set ? read_count(std::popcount(bag)) : 1;
      for (int drawn = 0; drawn < count; ++drawn) {
        draws.push_back({bag, drawn == 0});
      }
      if (draws.size() > longest_queue) {
        refuse(fmt::format("has more than {} pieces; shorten it", longest_queue));
      }
    }
    return draws;
  }

 private:
  Piece read_piece() {
    const std::optional<Piece> piece = piece_named(rest_[0]);
    if (piece) {
      rest_.remove_prefix(1);
      return *piece;
    }

    const bool is_count =
        std::string_view("pP!0123456789").find(rest_[0]) != std::string_view::npos;
    refuse(fmt::format("has {}, {}", quote(first_character(rest_)),
                       is_count ? "which must stand right after a set, as in *p4 or [SZ]!"
                                : "which is no piece; use T, I, L, J, S, Z and O"));
  }

  PieceSet read_set() {
    if (take("*")) {
      return every_piece;
    }

    take("[");
    const bool is_negated = take("^");
    PieceSet listed = 0;
    while (!take("]")) {
      if (rest_.empty()) {
        refuse("has a [ without its ]");
      }
      if (!take(", \t")) {
        listed = with_new(listed, read_piece());
      }
    }

    const PieceSet set = is_negated ? every_piece & ~listed : listed;
    if (set == 0) {
      refuse("has a set with no piece in it");
    }
    return set;
  }

  PieceSet with_new(PieceSet listed, Piece piece) const {
    if (contains(listed, piece)) {
      refuse(fmt::format("has {} twice in one set; list it once", letter_of(piece)));
    }
    return listed | set_of(piece);
  }

  int read_count(int size) {
    if (take("!")) {
      return size;
    }

    const bool has_p = take("pP");
    const std::string_view number = rest_.substr(0, rest_.find_first_not_of("0123456789"));
    rest_.remove_prefix(number.size());
    if (number.empty() && !has_p) {
      return 1;
    }

    const int count = number.size() == 1 ? number[0] - '0' : 0;
    if (count < 1 || count > size) {
      refuse(fmt::format("draws {} from a set of {}; write p1 to p{}",
                         number.empty() ? "no number" : quote(number), size, size));
    }
    return count;
  }

  bool take(std::string_view choices) {
    const bool is_there = !rest_.empty() && choices.find(rest_[0]) != std::string_view::npos;
    rest_.remove_prefix(is_there ? 1 : 0);
    return is_there;
  }

  [[noreturn]] void refuse(const std::string& fault) const {
    throw InputError(fmt::format("the pattern {} {}", quote(whole_), fault));
  }

  std::string_view whole_;
  std::string_view rest_;
};

// A quiz looks like a comment, but is a queue.
std::string without_comment(std::string_view line) {
  if (!squeeze(line).starts_with("#Q=")) {
    return std::string(line.substr(0, line.find('#')));
  }

  const std::optional<fumen::Quiz> quiz = fumen::Quiz::parse(line);
  if (!quiz) {
    throw InputError(fmt::format("{} is no quiz; write one as in #Q=[T](Z)ILJ", quote(line)));
  }
  return quiz->hold + quiz->queue;
}

std::string element_text(PieceSet bag, int count) {
  if (std::has_single_bit(bag)) {
    return letters_of(bag);
  }
  const std::string set = bag == every_piece ? "*" : fmt::format("[{}]", letters_of(bag));
  return count == 1 ? set : fmt::format("{}p{}", set, count);
}

}  // namespace

Pattern Pattern::parse(std::string_view text) {
  Pattern pattern;
  for_each_line(text, [&](std::string_view line, int) {
    for_each_part(without_comment(line), ";",
                  [&](std::string_view part) { pattern.add(Parser(part).read_draws(), part); });
  });

  if (pattern.length_ == 0) {
    throw InputError("the pattern has no pieces; write one such as TIL or *p4");
  }
  return pattern;
}

void Pattern::add(const std::vector<Draw>& alternative, std::string_view text) {
  if (alternative.empty()) {
    return;
  }
  if (length_ != 0 && std::ssize(alternative) != length_) {
    throw InputError(
        fmt::format("the pattern {} has {} pieces, and those before it {}; make them equally long",
                    quote(text), alternative.size(), length_));
  }

  length_ = static_cast<int>(alternative.size());
  draws_.insert(draws_.end(), alternative.begin(), alternative.end());
}

std::string Pattern::to_text() const {
  std::string text;
  for (std::size_t start = 0, end = 1; start < draws_.size(); start = end++) {
    while (end < draws_.size() && !draws_[end].opens_bag) {
      ++end;
    }

    if (start % length_ == 0) {
      text += start == 0 ? "" : ";";
    } else if (!std::has_single_bit(draws_[start].bag) ||
               !std::has_single_bit(draws_[start - 1].bag)) {
      text += ',';
    }
    text += element_text(draws_[start].bag, static_cast<int>(end - start));
  }
  return text;
}

}  // namespace perflab::tetris
