#include <fmt/format.h>

#include "mastermind/formats/notations.hpp"

namespace perflab::mastermind {
namespace {

// One node to a line, indented by its depth. Alphabets hold nothing that needs an escape.
void write_node(const StrategyNode& node, const Alphabet& alphabet, int depth, std::string& text) {
  text += fmt::format(R"({{"guess": "{}")", alphabet.spell(node.guess));

  std::string_view separator = R"(, "next": {)";
  for (const StrategyNode& branch : node.next) {
    const Reply reply = reply_of(branch.reached_by);
    text += fmt::format("{}\n{:{}}\"{},{}\": ", separator, "", 2 * depth, reply.black, reply.white);
    write_node(branch, alphabet, depth + 1, text);
    separator = ",";
  }
  text += node.next.empty() ? "}" : "}}";
}

}  // namespace

std::string to_json(const Strategy& strategy, const Alphabet& alphabet) {
  const Rules& rules = strategy.rules;

  std::string text =
      fmt::format(R"({{"format": "{}", "version": {},)", json_format_name, json_format_version);
  text += fmt::format(
      "\n"
      R"( "rules": {{"pegs": {}, "colors": {}, "repeats": {}, "consistent": {})",
      rules.pegs, rules.colors, rules.repeats, rules.consistent);
  if (!rules.leading_zero) {
    text += R"(, "leading_zero": false)";
  }
  if (alphabet != Alphabet::standard(rules.colors)) {
    text += fmt::format(R"(, "alphabet": "{}")", alphabet.symbols());
  }

  text += "},\n \"root\": ";
  write_node(strategy.root, alphabet, 1, text);
  text += "}\n";
  return text;
}

}  // namespace perflab::mastermind
