#include "mastermind/verify.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <unordered_set>

#include "mastermind/turn_text.hpp"

namespace perflab::mastermind {
namespace {

bool has_color(Code code, int color, int pegs) {
  for (int peg = 0; peg < pegs; ++peg) {
    if (code.color_at(peg) == color) {
      return true;
    }
  }
  return false;
}

std::uint64_t count_nodes(const StrategyNode& node) {
  std::uint64_t count = 1;
  for (const StrategyNode& branch : node.next) {
    count += count_nodes(branch);
  }
  return count;
}

bool gives_replies(Code secret, const std::vector<Turn>& turns, int pegs) {
  return std::ranges::all_of(turns, [&](const Turn& turn) {
    return reply_by_definition(secret, turn.guess, pegs) == turn.reply;
  });
}

// Stops at the first fault. Each secret needs a node of its own, so the work is bounded by the
// size of the tree, however large a game the rules name.
class Replay {
 public:
  Replay(const Strategy& strategy, const Alphabet& alphabet, const std::vector<Turn>& history)
      : rules_(strategy.rules), root_(strategy.root), alphabet_(alphabet), turns_(history) {}

  Verdict run() {
    play_secrets_from(Code(), 0);
    verdict_.unreached_guesses = count_nodes(root_) - reached_.size();
    return verdict_;
  }

  const std::vector<Turn>& turns_to_fault() const { return turns_to_fault_; }

 private:
  void play_secrets_from(Code start, int pegs_placed) {
    if (pegs_placed == rules_.pegs) {
      if (gives_replies(start, turns_, rules_.pegs)) {
        play(start);
      }
      return;
    }

    for (int color = 1; color <= rules_.colors && verdict_.valid(); ++color) {
      const bool may_lead = rules_.leading_zero || color != 1 || pegs_placed > 0;
      if (may_lead && (rules_.repeats || !has_color(start, color, pegs_placed))) {
        play_secrets_from(start.followed_by(color), pegs_placed + 1);
      }
    }
  }

  void play(Code secret) {
    const std::size_t earlier_turns = turns_.size();

    for (const StrategyNode* node = &root_; is_legal(*node);) {
      const Reply reply = reply_by_definition(secret, node->guess, rules_.pegs);
      turns_.push_back({.guess = node->guess, .reply = reply});

      if (reply.black == rules_.pegs) {
        verdict_.summary.add_games(turns_.size() - earlier_turns);
        break;
      }

      node = node->after(reply);
      if (node == nullptr) {
        fail(fmt::format("the secret {} has no next guess", alphabet_.spell(secret)));
        break;
      }
    }
    turns_.resize(earlier_turns);
  }

  // Checks a guess the first time that a secret leads to it.
  bool is_legal(const StrategyNode& node) {
    if (!reached_.insert(&node).second) {
      return true;
    }

    if (!allows(rules_, node.guess)) {
      fail(fmt::format("the rules do not allow the guess {}", spell_safely(node.guess)));
    } else if (rules_.consistent && !gives_replies(node.guess, turns_, rules_.pegs)) {
      fail(fmt::format("the guess {} is not a possible secret", alphabet_.spell(node.guess)));
    }
    return verdict_.valid();
  }

  std::string spell_safely(Code code) const {
    const bool has_symbols = code.colors() >> (alphabet_.colors() + 1) == 0;
    return (has_symbols ? alphabet_ : Alphabet::standard(max_colors)).spell(code);
  }

  void fail(const std::string& cause) {
    verdict_.fault =
        cause + (turns_.empty() ? " at the start" : " after " + spell(turns_, alphabet_));
    turns_to_fault_ = turns_;
  }

  const Rules& rules_;
  const StrategyNode& root_;
  const Alphabet& alphabet_;
  std::vector<Turn> turns_;
  std::vector<Turn> turns_to_fault_;
  std::unordered_set<const StrategyNode*> reached_;
  Verdict verdict_;
};

}  // namespace

Verdict verify(const Strategy& strategy, const Alphabet& alphabet,
               const std::vector<Turn>& history) {
  validate(strategy.rules);
  return Replay(strategy, alphabet, history).run();
}

std::vector<Turn> turns_to_fault(const Strategy& strategy) {
  validate(strategy.rules);
  const Alphabet alphabet = Alphabet::standard(strategy.rules.colors);

  Replay replay(strategy, alphabet, {});
  replay.run();
  return replay.turns_to_fault();
}

Reply reply_by_definition(Code secret, Code guess, int pegs) {
  std::array<int, max_colors + 1> in_secret{};
  std::array<int, max_colors + 1> in_guess{};

  int black = 0;
  for (int peg = 0; peg < pegs; ++peg) {
    black += secret.color_at(peg) == guess.color_at(peg) ? 1 : 0;
    ++in_secret[secret.color_at(peg)];
    ++in_guess[guess.color_at(peg)];
  }

  int hits = 0;
  for (int color = 1; color <= max_colors; ++color) {
    hits += std::min(in_secret[color], in_guess[color]);
  }
  return {.black = black, .white = hits - black};
}

}  // namespace perflab::mastermind
