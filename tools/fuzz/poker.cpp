#include "fuzz/fuzz.hpp"
#include "poker/card_text.hpp"
#include "poker/range.hpp"

namespace perflab::fuzz {

// The input's first line is a range, and the rest is cards.
void range(std::string_view input) {
  using namespace poker;
  const std::string_view line = input.substr(0, input.find('\n'));

  const Range parsed = parse_range(line);
  require(!parsed.weights.empty(), "a range has hands");
  for (const auto& [hole, weight] : parsed.weights) {
    require(hole.size() == 2 && weight > 0 && weight <= full_weight,
            "a hand is two weighted cards");
  }

  const CardSet cards = parse_cards(input.substr(line.size()));
  require(without_refusal([&] { return parse_cards(to_text(cards)); }) == cards, "cards read back");
}

}  // namespace perflab::fuzz
