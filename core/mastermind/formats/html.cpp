// Puts a strategy into page.html, whose script says how it is laid out.
#include <fmt/format.h>

#include <iterator>
#include <string_view>

#include "mastermind/formats/notations.hpp"
#include "mastermind/partition.hpp"
#include "mastermind/peg_colors.hpp"

namespace perflab::mastermind {

extern const char* const page_frame;

namespace {

void write_node(const StrategyNode& node, std::span<const Code> secrets, const Alphabet& alphabet,
                std::string& text) {
  if (secrets.size() == 1 && node.guess == secrets.front()) {
    text += '"' + alphabet.spell(node.guess) + '"';
    return;
  }

  const bool can_win = std::ranges::binary_search(secrets, node.guess);
  fmt::format_to(std::back_inserter(text), "[\"{}\",{:d}", alphabet.spell(node.guess), can_win);

  const Partition partition(secrets, node.guess);
  for (const StrategyNode& branch : node.next) {
    const std::span<const Code> part = partition.part(branch.reached_by);
    if (!part.empty()) {
      const Reply reply = reply_of(branch.reached_by);
      fmt::format_to(std::back_inserter(text), ",{},", (10 * reply.black) + reply.white);
      write_node(branch, part, alphabet, text);
    }
  }
  text += ']';
}

std::string colors_json(const Alphabet& alphabet) {
  std::string text;
  for (int color = 1; color <= alphabet.colors(); ++color) {
    const PegColor peg = peg_color(alphabet, color);
    text += fmt::format(R"({}"{}": ["#{:06x}", "{}"])", color == 1 ? "" : ", ",
                        alphabet.symbols()[color - 1], peg.rgb, peg.is_dark ? "#fff" : "#000");
  }
  return '{' + text + '}';
}

}  // namespace

std::string to_html(const Strategy& strategy, const Alphabet& alphabet) {
  constexpr std::string_view gap = "STRATEGY_GOES_HERE";
  const std::string_view frame = page_frame;

  std::string text(frame.substr(0, frame.find(gap)));
  text += fmt::format(R"({{"game": "{}", "symbols": "{}", "colors": {}, "root": )",
                      describe(strategy.rules), alphabet.symbols(), colors_json(alphabet));
  write_node(strategy.root, all_codes(strategy.rules), alphabet, text);

  text += '}';
  text += frame.substr(frame.find(gap) + gap.size());
  return text;
}

}  // namespace perflab::mastermind
