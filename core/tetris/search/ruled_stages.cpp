#include "tetris/search/ruled_stages.hpp"

#include <bit>

namespace perflab::tetris {
namespace {

using Kind = CoverMode::Kind;

// What happened when a piece locked.
struct Lock {
  int lines = 0;
  TSpin spin = TSpin::none;
  bool fell_straight = false;
  bool is_perfect = false;

  bool is_back_to_back() const { return lines == 4 || (lines > 0 && spin != TSpin::none); }
};

// What the rules remember. Each number counts down, and stays at 0 where it has no rule.
struct Account {
  std::uint8_t back_to_back_due = 0;
  std::uint8_t soft_drops_left = 0;
  std::uint8_t clears_left = 0;
  bool has_wanted_clear = false;
};

std::uint8_t as_count(int count) {
  return static_cast<std::uint8_t>(std::min(count, most_pieces + 1));
}

// Takes one off what is left, and tells whether there was any.
bool spend(std::uint8_t& left) { return left-- > 0; }

// Tells whether the rules allow the lock.
bool enter(Account& account, const Lock& lock, const CoverRules& rules) {
  const CoverMode& mode = rules.mode;
  switch (mode.kind) {
    case Kind::normal:
      return true;
    case Kind::back_to_back:
      return lock.lines == 0 || lock.is_back_to_back();
    case Kind::t_spin:
      account.has_wanted_clear |= lock.lines >= std::max(1, mode.lines) &&
                                  lock.spin >= (mode.lines == 0 ? TSpin::mini : TSpin::full);
      return lock.lines == 0 || account.back_to_back_due == 0 ||
             (lock.is_back_to_back() && spend(account.back_to_back_due));
    case Kind::tetris:
    case Kind::tetris_end:
      account.has_wanted_clear =
          lock.lines == 4 || (mode.kind == Kind::tetris && account.has_wanted_clear);
      return true;
    case Kind::lines:
      return (lock.lines == 0 || lock.lines >= mode.lines ||
              (mode.or_perfect && lock.is_perfect)) &&
             (lock.fell_straight || !rules.most_soft_drops || spend(account.soft_drops_left)) &&
             (lock.lines == 0 || !rules.most_clears || spend(account.clears_left));
  }
  return false;
}

bool is_settled(const Account& account, Kind kind) {
  const bool wants_a_clear =
      kind == Kind::t_spin || kind == Kind::tetris || kind == Kind::tetris_end;
  return account.back_to_back_due == 0 && (account.has_wanted_clear || !wants_a_clear);
}

class StageFinder {
 public:
  StageFinder(std::span<const Placement> placements, const Movement& movement,
              const CoverRules& rules, StopPoller& poller)
      : placements_(placements), movement_(movement), rules_(rules), poller_(poller) {}

  Stages run(const Stack& start) {
    stages_.boards = {0};
    const Account account{as_count(rules_.starting_back_to_back),
                          as_count(rules_.most_soft_drops.value_or(0)),
                          as_count(rules_.most_clears.value_or(0))};
    const bool has_way = stage_of(start, (1U << placements_.size()) - 1, account) != dead_end;
    return has_way ? std::move(stages_) : Stages();
  }

 private:
  static constexpr std::uint32_t dead_end = ~0U;

  std::uint32_t stage_of(const Stack& stack, Subset left, const Account& account) {
    if (left == 0) {
      return is_settled(account, rules_.mode.kind) ? 0 : dead_end;
    }
    const std::uint64_t key = (std::uint64_t{std::bit_cast<std::uint32_t>(account)} << 32) | left;
    if (const std::uint32_t* known = seen_.find(key)) {
      return *known;
    }
    poller_.step();

    std::vector<Move> moves;
    for (Subset rest = left; rest != 0; rest &= rest - 1) {
      const Placement& placement = placements_[std::countr_zero(rest)];
      const std::optional<Lock> lock = try_to_lock(stack, placement, std::popcount(left));
      if (Account next = account; lock && enter(next, *lock, rules_)) {
        moves.push_back(
            {0, placement.piece, stage_of(stack.after(placement), left ^ (rest & -rest), next)});
      }
    }
    return *seen_.add(key, add_stage(stack.board, moves)).first;
  }

  std::uint32_t add_stage(Wide board, std::vector<Move>& moves) {
    std::erase_if(moves, [](const Move& move) { return move.to == dead_end; });
    if (moves.empty()) {
      return dead_end;
    }

    const auto stage = static_cast<std::uint32_t>(stages_.boards.size());
    stages_.boards.push_back(board);
    for (const Move& move : moves) {
      stages_.moves.push_back({stage, move.piece, move.to});
    }
    return stage;
  }

  std::optional<Lock> try_to_lock(const Stack& stack, const Placement& placement,
                                  int pieces_left) const {
    const Point position{placement.x, stack.y_of(placement.first_row())};
    const Wide cells = Wide{placement.shape().mask} << bit_at(position.x, position.y);
    const Wide filled = filled_cells(stack.board);
    if ((placement.gaps() & stack.rows) != 0 ||
        (position.y > 0 && ((cells >> width) & filled) == 0)) {
      return std::nullopt;
    }

    const Stack after = stack.after(placement);
    Lock lock{.lines = row_counts[stack.rows ^ after.rows],
              .fell_straight =
                  ((placement.shape().shadow << bit_at(position.x, position.y)) & filled) == 0,
              .is_perfect = filled_cells(after.board) == 0};
    if (placement.piece == Piece::T) {
      lock.spin = best_t_spin(rules_.turning, stack.board, placement.orientation, position);
    }

    const auto can_be_steered = [&] {
      const Spots<Wide> spots =
          spots_one_by_one(rules_.turning.movement, stack.board, placement.piece);
      return ((spots[placement.orientation] >> bit_at(position.x, position.y)) & 1) != 0;
    };
    const bool is_last = pieces_left <= rules_.last_soft_drops;
    const bool is_ruled_t = !is_last && rules_.t_drop && placement.piece == Piece::T;
    if (is_ruled_t && (lock.spin < rules_.t_drop->spin || lock.lines < rules_.t_drop->lines)) {
      return std::nullopt;
    }

    const bool may_steer =
        is_last || is_ruled_t || (!rules_.t_drop && movement_.drop() != Drop::hard);
    return lock.fell_straight || (may_steer && can_be_steered()) ? std::optional(lock)
                                                                 : std::nullopt;
  }

  std::span<const Placement> placements_;
  const Movement& movement_;
  const CoverRules& rules_;
  StopPoller& poller_;
  FlatMap<std::uint64_t, std::uint32_t> seen_;
  Stages stages_;
};

}  // namespace

Stages ruled_stages(std::span<const Placement> placements, const Stack& start,
                    const Movement& movement, const CoverRules& rules, StopPoller& poller) {
  return StageFinder(placements, movement, rules, poller).run(start);
}

}  // namespace perflab::tetris
