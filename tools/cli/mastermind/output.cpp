#include "cli/mastermind/output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "common/text.hpp"
#include "mastermind/partition.hpp"

namespace perflab::cli {
namespace {

using mastermind::Alphabet;
using mastermind::Code;
using mastermind::Strategy;
using mastermind::StrategyNode;
using mastermind::Summary;

std::string histogram_text(const Summary& summary) {
  constexpr std::uint64_t longest_bar = 40;
  const std::uint64_t most = std::ranges::max(summary.games_by_length);

  std::string text = "  Guesses      Games\n";
  for (int length = 1; length <= summary.max_depth(); ++length) {
    const std::uint64_t games = summary.games_by_length[length - 1];
    const std::string bar(((games * longest_bar) + most - 1) / most, '#');
    text += fmt::format("  {:7} {:>10}{}{}\n", length, with_commas(games), bar.empty() ? "" : "  ",
                        bar);
  }
  return text;
}

void write_tree(const StrategyNode& node, std::span<const Code> secrets, const Alphabet& alphabet,
                int depth, std::string& text) {
  text += alphabet.spell(node.guess);
  if (secrets.size() > 1) {
    const bool can_win = std::ranges::count(secrets, node.guess) != 0;
    text +=
        fmt::format("  ({} left{})", with_commas(secrets.size()), can_win ? "" : "; cannot win");
  }
  text += '\n';

  const mastermind::Partition partition(secrets, node.guess);
  for (const StrategyNode& branch : node.next) {
    const mastermind::Reply reply = mastermind::reply_of(branch.reached_by);
    text += fmt::format("{:{}}{},{} -> ", "", 2 * depth, reply.black, reply.white);
    write_tree(branch, partition.part(branch.reached_by), alphabet, depth + 1, text);
  }
}

}  // namespace

std::string guesses(std::uint64_t count) { return counted(count, "guess", "guesses"); }

void show_search(ProgressLine& line, const Progress& progress) {
  if (!line.is_due()) {
    return;
  }

  const std::string nodes = with_commas(progress.nodes) + " positions searched";
  line.show(progress.best ? nodes + ", best total " + with_commas(*progress.best) : nodes);
}

std::string figures_text(const Strategy& strategy, const Alphabet& alphabet,
                         const Summary& summary) {
  std::string text = fmt::format("  First guess  {}\n", alphabet.spell(strategy.root.guess));
  text += fmt::format("  Average      {:.4f} guesses ({} for {} secrets)\n", summary.average(),
                      with_commas(summary.total()), with_commas(summary.secrets()));
  text += fmt::format("  Worst case   {}\n\n", guesses(summary.max_depth()));
  return text + histogram_text(summary);
}

nlohmann::ordered_json figures_json(const Strategy& strategy, const Alphabet& alphabet,
                                    const Summary& summary) {
  nlohmann::ordered_json histogram;
  for (int length = 1; length <= summary.max_depth(); ++length) {
    histogram[std::to_string(length)] = summary.games_by_length[length - 1];
  }

  return {{"secrets", summary.secrets()}, {"total", summary.total()},
          {"average", summary.average()}, {"max_depth", summary.max_depth()},
          {"depth_histogram", histogram}, {"first_guess", alphabet.spell(strategy.root.guess)}};
}

std::string tree_text(const Strategy& strategy, const Alphabet& alphabet) {
  std::string text = "Each line is black,white -> the next guess.\n\n";
  write_tree(strategy.root, all_codes(strategy.rules), alphabet, 1, text);
  return text;
}

}  // namespace perflab::cli
