// The three ways to play a portion of an exact job. All give the same counts.
#pragma once

#include "poker/engine.hpp"
#include "poker/equity/deal_walk.hpp"

namespace perflab::poker {

// Ranks each hand once on all the boards, and then compares those rows for each deal.
Tally play_by_deal(const Engine& engine, const Portion& portion);

// For each board, sorts the last seat's hands by rank. Each deal of the other seats then needs only
// to count how many of those it beats.
Tally play_by_board(const Engine& engine, const Portion& portion);

// For three seats or more. On each board, counts the ways in which each hand beats or ties all
// others, for two of the other seats at once.
Tally play_by_leader(const Engine& engine, const Portion& portion);

}  // namespace perflab::poker
