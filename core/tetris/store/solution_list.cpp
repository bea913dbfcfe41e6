#include "tetris/store/solution_list.hpp"

#include <algorithm>

namespace perflab::tetris {
namespace {

constexpr int bits_of_a_count = 5;
constexpr int save_bits = 8;
constexpr int queue_bits = 32;

constexpr int piece_bits = 3;
constexpr int orientation_bits = 2;
constexpr int x_bits = 4;
constexpr int x_shift = piece_bits + orientation_bits;
constexpr int rows_shift = x_shift + x_bits;

std::uint64_t code_of(const Placement& placement) {
  return index_of(placement.piece) | (placement.orientation << piece_bits) |
         (placement.x << x_shift) | (placement.rows << rows_shift);
}

Placement placement_of(std::uint64_t code) {
  return {static_cast<Piece>(code % (1U << piece_bits)),
          static_cast<std::uint8_t>((code >> piece_bits) % (1U << orientation_bits)),
          static_cast<std::uint8_t>((code >> x_shift) % (1U << x_bits)),
          static_cast<RowSet>(code >> rows_shift)};
}

bool lies_on(const Solution& solution, int height, Wide open) {
  for (const Placement& placement : solution.placements) {
    if (!placement.is_valid(height) || (placement.cells() & ~open) != 0) {
      return false;
    }
    open &= ~placement.cells();
  }
  return !solution.placements.empty() && solution.saves != 0;
}

}  // namespace

void SolutionList::add(const Solution& solution) {
  const std::span placements(solution.placements);
  const std::size_t shared = std::ranges::mismatch(last_, placements).in1 - last_.begin();

  bits_.put(shared, bits_of_a_count);
  bits_.put(placements.size() - shared, bits_of_a_count);
  for (const Placement& placement : placements.subspan(shared)) {
    bits_.put(code_of(placement), rows_shift + height_);
  }

  bits_.put(solution.saves, save_bits);
  bits_.put(solution.queues == 0 ? 0 : 1, 1);
  if (solution.queues != 0) {
    bits_.put(solution.queues, queue_bits);
  }

  last_ = solution.placements;
  ++size_;
}

void SolutionList::add_all(const SolutionList& other) {
  for (const Solution& solution : other) {
    add(solution);
  }
}

SolutionList::Iterator& SolutionList::Iterator::operator++() {
  if (++read_ > list_->size_) {
    return *this;
  }

  solution_.placements.resize(bits_.get(bits_of_a_count));
  for (std::uint64_t fresh = bits_.get(bits_of_a_count); fresh > 0; --fresh) {
    solution_.placements.push_back(placement_of(bits_.get(rows_shift + list_->height_)));
  }

  solution_.saves = bits_.get(save_bits);
  solution_.queues = bits_.get(1) == 0 ? 0 : bits_.get(queue_bits);
  return *this;
}

void SolutionList::write(WordWriter& writer) const {
  writer.put(size_);
  writer.put(bits_.size());
  for (BitSpool::Reader reader(bits_); reader.position() < bits_.size();) {
    writer.put(reader.get(64));
  }
}

SolutionList SolutionList::read(WordReader& reader, int height, Wide open) {
  SolutionList list(height);
  list.size_ = reader.get();
  for (const std::uint64_t bits = reader.get(); list.bits_.size() < bits;) {
    const auto count = static_cast<int>(std::min<std::uint64_t>(64, bits - list.bits_.size()));
    list.bits_.put(reader.get() & (~std::uint64_t{0} >> (64 - count)), count);
  }

  for (const Solution& solution : list) {
    if (!lies_on(solution, height, open)) {
      reader.refuse_as_damaged();
    }
    list.last_ = solution.placements;
  }
  return list;
}

}  // namespace perflab::tetris
