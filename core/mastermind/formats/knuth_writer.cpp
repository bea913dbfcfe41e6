#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "mastermind/formats/notations.hpp"
#include "mastermind/partition.hpp"

namespace perflab::mastermind {
namespace {

constexpr std::size_t line_width = 100;

// A to Z, then AA and so on.
std::string label_for(std::size_t number) {
  const char last = static_cast<char>('A' + (number % 26));
  return number < 26 ? std::string(1, last) : label_for((number / 26) - 1) + last;
}

// Breaks a long line after its commas and semicolons.
void append_wrapped(std::string_view line, std::string& text) {
  constexpr std::string_view indent = "    ";

  while (line.size() > line_width - indent.size()) {
    const std::size_t end = line.find_last_of(",;", line_width - indent.size() - 1) + 1;
    text.append(line.substr(0, end)).append("\n").append(indent);
    line.remove_prefix(end + 1);
  }
  text.append(line).append("\n");
}

class KnuthWriter {
 public:
  KnuthWriter(const Rules& rules, const Alphabet& alphabet) : rules_(rules), alphabet_(alphabet) {}

  std::string write(const StrategyNode& root) {
    std::string text;
    if (alphabet_ != Alphabet::standard(rules_.colors)) {
      text = fmt::format("{} {}\n", knuth_alphabet_heading, alphabet_.symbols());
    }

    const std::vector<Code> secrets = all_codes(rules_);
    std::string first_line = fmt::format("{} ", secrets.size());
    write_guess(root, secrets, true, first_line);

    append_wrapped(first_line, text);
    return text + definitions_;
  }

 private:
  static bool is_plain_win(const StrategyNode& node, std::span<const Code> secrets) {
    return secrets.size() == 1 && node.guess == secrets.front();
  }

  // The root's large parts get labels, as in Knuth's paper.
  void write_part(const StrategyNode* node, std::span<const Code> secrets, bool may_label,
                  std::string& line) {
    line += std::to_string(secrets.size());
    if (node == nullptr || secrets.empty() || is_plain_win(*node, secrets)) {
      return;
    }

    if (!may_label || std::cmp_less(secrets.size(), reply_count(rules_.pegs))) {
      line += ' ';
      write_guess(*node, secrets, false, line);
      return;
    }

    const std::string label = label_for(labels_++);
    line += label;

    std::string definition = label + " = ";
    write_guess(*node, secrets, false, definition);
    definitions_ += '\n';
    append_wrapped(definition, definitions_);
  }

  void write_guess(const StrategyNode& node, std::span<const Code> secrets, bool is_root,
                   std::string& line) {
    const Partition partition(secrets, node.guess);
    line += '(' + alphabet_.spell(node.guess);

    const auto ends_at_once = [&](const StrategyNode& branch) {
      const std::span<const Code> part = partition.part(branch.reached_by);
      return part.empty() || is_plain_win(branch, part);
    };
    if (std::ranges::all_of(node.next, ends_at_once)) {
      line += partition.part(winning_score(rules_.pegs)).empty() ? "*)" : ")";
      return;
    }

    std::string_view separator = ": ";
    for (int black = 0; black <= rules_.pegs; ++black) {
      for (int white = rules_.pegs - black; white >= 0; --white) {
        const Reply reply{.black = black, .white = white};
        if (can_occur(reply, rules_.pegs)) {
          line += separator;
          write_part(node.after(reply), partition.part(score_of(reply)), is_root, line);
          separator = white == 0 ? "; " : ", ";
        }
      }
    }
    line += ')';
  }

  const Rules& rules_;
  const Alphabet& alphabet_;
  std::string definitions_;
  std::size_t labels_ = 0;
};

}  // namespace

std::string to_knuth(const Strategy& strategy, const Alphabet& alphabet) {
  return KnuthWriter(strategy.rules, alphabet).write(strategy.root);
}

}  // namespace perflab::mastermind
