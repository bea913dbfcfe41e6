#include <fmt/format.h>

#include "common/text.hpp"
#include "reference.hpp"

namespace perflab::poker {
namespace {

std::size_t combos(std::string_view text) { return parse_range(text).weights.size(); }

bool are_alike(std::string_view one, std::string_view other) {
  return parse_range(one).weights == parse_range(other).weights;
}

std::string range_refusal(const std::string& text) {
  return refusal([&] { parse_range(text); });
}

TEST_CASE("Cards are read as people write them", "[basics]") {
  for (const char* text :
       {"AsTc", "as tc", "10c, AS", "A♠10♣", "A♠\uFE0F\tT♧", "\uFEFFTcAs\r\n", "[As] [Tc]"}) {
    CHECK(to_text(parse_cards(text)) == "AsTc");
  }
  CHECK(parse_cards(" ").empty());
  CHECK(parse_cards(to_text(CardSet::deck())) == CardSet::deck());
}

TEST_CASE("A card that is bad or stands twice is named", "[basics]") {
  CHECK_THAT(refusal([] { parse_cards("As 1c Kd"); }), mentions("'1c'"));
  CHECK_THAT(refusal([] { parse_cards("AsK"); }), mentions("'K'"));
  CHECK_THAT(refusal([] { parse_cards("As Kx"); }), mentions("'Kx'"));
  CHECK_THAT(refusal([] { parse_cards("Tc As 10♣"); }), mentions("Tc is given twice"));
}

TEST_CASE("Each kind of term has its number of hands", "[basics]") {
  const std::map<std::string, std::size_t> expected{
      {"AhKh", 1},      {"ah kh", 1},     {"QQ", 6},       {"AKs", 4},      {"AKo", 12},
      {"AK", 16},       {"KA", 16},       {"22+", 78},     {"A2s+", 48},    {"AKs+", 4},
      {"99-22", 48},    {"22–99", 48},    {"AQs-A8s", 20}, {"76s-32s", 20}, {"AK-A2", 192},
      {"random", 1326}, {"RANDOM", 1326}, {"1010", 6},     {"A10s", 4},     {"QQ+,KK AsAh", 18}};

  for (const auto& [text, count] : expected) {
    INFO(text);
    CHECK(combos(text) == count);
  }
}

TEST_CASE("Spans and pluses hold the right hands", "[basics]") {
  CHECK(are_alike("QQ+", "QQ,KK,AA"));
  CHECK(are_alike("KTo+", "KTo KJo KQo"));
  CHECK(are_alike("AQs-ATs", "AQs AJs ATs"));
  CHECK(are_alike("53s-75s", "75s 64s 53s"));
  CHECK(are_alike("AKs", "AcKc AdKd Ah Kh,K♠A♠"));
}

TEST_CASE("The last weight of a hand stands, and a weight of 0 takes it out", "[basics]") {
  CHECK(parse_range("AQs:0.75").weights.at(parse_cards("AhQh")) == 750'000'000);
  CHECK(parse_range("AQs:1e-30").weights.at(parse_cards("AhQh")) == 1);
  CHECK(are_alike("AQs:75%", "AQs:.75"));
  CHECK(are_alike("QQ+ KK:0.5", "QQ KK:0.5 AA"));
  CHECK(are_alike("KK:0.5 QQ+", "QQ+"));
  CHECK(are_alike("QQ+ KK:0", "QQ AA"));
}

TEST_CASE("A term that is not understood is named, wherever it stands", "[basics]") {
  for (const std::string term : {"A",       "AKx",   "AKs++", "QQs",   "AKs-",   "AKs-QJo",
                                 "AKs-T8s", "AA-AK", "AhAh",  "Ah",    "AhKhQh", "AhKh+",
                                 "random+", "AK:",   "AK:2",  "AK:-1", "AK:nan", "AK:0.5x",
                                 "AK:101%", "15%",   "AK;QQ"}) {
    INFO(term);
    CHECK_THAT(range_refusal(term), mentions(quote(term)));
    CHECK_THAT(range_refusal(fmt::format("QQ+,{},22", term)), mentions(quote(term)));
  }
}

TEST_CASE("Ranges are read as solvers export them", "[basics]") {
  CHECK(are_alike("AsAh: 1,KdKc: 0.25, 7h6h : 0.095", "AsAh KdKc:.25 7h6h:.095"));
  CHECK(are_alike("AA,[50]KQo,AJs[/50],[0.5]22[/0.5]", "AA KQo:.5 AJs:.5 22:.005"));
  CHECK(are_alike("[75.00]99-77[/75.00] [1%]55[/1%]", "99-77:.75 55:.01"));
  CHECK(are_alike("[AA,KK]", "KK+"));
  CHECK(are_alike("[Ah Kd]", "AhKd"));
  CHECK(are_alike("[55]", "55"));
  CHECK(are_alike("QQ:1,75 JJ:0,75s TT:0, 99", "QQ 75 99"));
  CHECK(are_alike("A2s+,KQs+", "A2s+ KQs"));
}

TEST_CASE("What is ambiguous in a range is refused by its cause", "[basics]") {
  const std::map<std::string, std::string> causes{
      {"QQ:0,75", "decimal"},           {"AA QQ: 0,5,KK", "decimal"},
      {"76s+", "connectors"},           {"[0.5]KQo[/0.5]", "shares or percentages"},
      {"[50]KQo", "both sides"},        {"[50]KQo[/25]", "both sides"},
      {"KQo[/50]", "both sides"},       {"[150]KQo[/150]", "up to 100"},
      {"[50]KQo:0.5[/50]", "drop one"}, {"[AA,KK", "never closed"},
      {"AA]", "never opened"}};

  for (const auto& [text, cause] : causes) {
    CHECK_THAT(range_refusal(text), mentions(cause));
  }
}

TEST_CASE("A range with no hand is refused", "[basics]") {
  for (const char* text : {"", " , ", "AK:0", "AA AA:0"}) {
    CHECK_THAT(range_refusal(text), mentions("has no hand"));
  }
}

}  // namespace
}  // namespace perflab::poker
