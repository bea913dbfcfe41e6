// The rules of poker written plainly, for the fast code to be checked against.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/random.hpp"
#include "common/tests/catch.hpp"
#include "poker/card_text.hpp"
#include "poker/engine.hpp"

namespace perflab::poker {

// An engine for each tag and each choice. The build generates its definition.
std::map<std::string, Engine> every_engine();

namespace reference {

// The best rank of any five of the cards.
Rank rank(CardSet hand);

Category category(CardSet five);

// Plays each deal on each board, one at a time.
Equity equity(const Problem& problem);

// Every set of that many cards from the deck.
std::vector<CardSet> subsets(CardSet deck, int size);

}  // namespace reference

CardSet draw_cards(Random& random, CardSet deck, int count);

Problem problem_of(const std::vector<std::string>& ranges, std::string_view board = "",
                   std::string_view dead = "");

using testing::mentions;
using testing::on_every_instruction_set;
using testing::refusal;

}  // namespace perflab::poker
