#include <fmt/format.h>

#include <iterator>

#include "mastermind/formats/notations.hpp"
#include "mastermind/partition.hpp"
#include "mastermind/turn_text.hpp"

namespace perflab::mastermind {
namespace {

class DotWriter {
 public:
  explicit DotWriter(const Alphabet& alphabet) : alphabet_(alphabet) {}

  std::string write(const Strategy& strategy) {
    text_ = fmt::format(
        "digraph strategy {{\n"
        "  graph [rankdir=LR, nodesep=0.1, labelloc=t, fontname=Helvetica, label=\"Mastermind with "
        "{}.\\nEdges are black,white. A dashed guess cannot be the secret.\"];\n"
        "  node [shape=box, style=rounded, height=0.3, fontname=Courier];\n"
        "  edge [arrowsize=0.5, fontsize=10, fontname=Helvetica];\n",
        describe(strategy.rules));

    write_node(strategy.root, all_codes(strategy.rules));
    text_ += "}\n";
    return std::move(text_);
  }

 private:
  void write_node(const StrategyNode& node, std::span<const Code> secrets) {
    const std::size_t number = nodes_++;
    const std::string left = secrets.size() > 1 ? fmt::format("\\n{} left", secrets.size()) : "";
    const bool can_win = std::ranges::binary_search(secrets, node.guess);
    fmt::format_to(std::back_inserter(text_), "  n{} [label=\"{}{}\"{}];\n", number,
                   alphabet_.spell(node.guess), left, can_win ? "" : ", style=\"rounded,dashed\"");

    const Partition partition(secrets, node.guess);
    for (const StrategyNode& branch : node.next) {
      const std::span<const Code> part = partition.part(branch.reached_by);
      if (!part.empty()) {
        fmt::format_to(std::back_inserter(text_), "  n{} -> n{} [label=\"{}\"];\n", number, nodes_,
                       spell(reply_of(branch.reached_by)));
        write_node(branch, part);
      }
    }
  }

  const Alphabet& alphabet_;
  std::string text_;
  std::size_t nodes_ = 0;
};

}  // namespace

std::string to_dot(const Strategy& strategy, const Alphabet& alphabet) {
  return DotWriter(alphabet).write(strategy);
}

}  // namespace perflab::mastermind
