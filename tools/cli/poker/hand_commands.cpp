// `poker rank` and `poker count`.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "cli/common/columns.hpp"
#include "cli/common/terminal.hpp"
#include "cli/poker/commands.hpp"
#include "common/text.hpp"
#include "poker/card_text.hpp"
#include "poker/engine.hpp"
#include "poker/hand.hpp"

namespace perflab::cli {
namespace {

// "full_house" as "Full house".
std::string as_heading(std::string_view words) {
  std::string heading(words);
  std::ranges::replace(heading, '_', ' ');
  heading.front() = static_cast<char>(std::toupper(heading.front()));
  return heading;
}

}  // namespace

Outcome run_rank(const CardWords& cards) {
  const poker::CardSet hand = poker::parse_cards(fmt::format("{}", fmt::join(cards, " ")));
  const poker::BestFive five = best_five(hand);

  std::vector<std::string> names;
  names.reserve(five.cards.size());
  for (const poker::Card card : five.cards) {
    names.push_back(to_text(card));
  }

  return {.json = {{"category", name_of(poker::category_of(five.rank))},
                   {"rank", five.rank},
                   {"best_five", names},
                   {"description", describe(five)}},
          .text = fmt::format("{}: {}\nRank {} of {}, where the higher wins\n",
                              as_heading(describe(five)), fmt::join(names, " "),
                              with_commas(five.rank), with_commas(poker::best_rank))};
}

Outcome run_count(int cards) {
  const poker::Census census = poker::shipped_engine().census(cards);

  nlohmann::ordered_json categories;
  std::vector<Cells> rows{{"Category", "Hands", "Share"}};
  for (int index = poker::category_count - 1; index >= 0; --index) {
    const auto category = static_cast<poker::Category>(index);
    const std::uint64_t hands = census.hands_of(category);
    const double share = static_cast<double>(hands) / static_cast<double>(census.hands());

    categories[std::string(name_of(category))] = hands;
    rows.push_back(
        {as_heading(name_of(category)), with_commas(hands), fmt::format("{:.4f}%", 100 * share)});
  }

  return {
      .json = {{"hands", census.hands()},
               {"distinct", census.distinct()},
               {"categories", categories}},
      .text = fmt::format("{}\n{} hands of {} cards, with {} distinct ranks\n", in_columns(rows),
                          with_commas(census.hands()), cards, with_commas(census.distinct()))};
}

}  // namespace perflab::cli
