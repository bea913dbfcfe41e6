#include "common/tests/catch.hpp"
#include "tetris/kick_file.hpp"
#include "tetris/moves/mover.hpp"
#include "tetris/tests/reference.hpp"

namespace perflab::tetris {
namespace {

using testing::mentions;
using testing::refusal;

// No row is full.
Wide random_board(Random& random, int height) {
  const std::uint64_t density = 1 + random.below(5);
  Wide board = 0;
  for (int y = 0; y < height; ++y) {
    board |= Wide{1} << bit_at(static_cast<int>(random.below(width)), y);
    for (int x = 0; x < width; ++x) {
      board |= random.below(10) >= density ? Wide{1} << bit_at(x, y) : 0;
    }
  }
  return board;
}

reference::Rows rows_of(Wide board) {
  reference::Rows rows(height_of(board), "XXXXXXXXXX");
  for (; board != 0; board &= board - 1) {
    rows[lowest_bit(board) / width][lowest_bit(board) % width] = '_';
  }
  return rows;
}

std::set<reference::Cells> cells_of(const Spots<Wide>& spots, Piece piece) {
  std::set<reference::Cells> found;
  for (int orientation = 0; orientation < orientation_count; ++orientation) {
    for (Wide left = spots[orientation]; left != 0; left &= left - 1) {
      reference::Cells cells;
      for (const Point cell : shape_of(piece, orientation).cells) {
        cells.emplace((lowest_bit(left) % width) + cell.x, (lowest_bit(left) / width) + cell.y);
      }
      CHECK(found.insert(cells).second);
    }
  }
  return found;
}

KickTable random_kicks(Random& random, int reach) {
  KickTable table = no_kicks;
  const auto offset = [&] { return static_cast<int>(random.below((2 * reach) + 1)) - reach; };
  for (PieceKicks& piece : table) {
    for (TurnKicks& turn : piece) {
      for (Kicks& kicks : turn) {
        kicks = {{0, 0}, {offset(), offset()}, {offset(), offset()}};
      }
    }
  }
  return table;
}

std::vector<Mover> every_mover(const Movement& movement) {
  std::vector<Mover> movers;
  for (const MoveSearch search :
       {MoveSearch::one_position, MoveSearch::flood, MoveSearch::compiled_flood}) {
    movers.emplace_back(movement, search);
  }
  testing::on_every_instruction_set([&] { movers.emplace_back(movement, MoveSearch::lane_flood); });
  return movers;
}

TEST_CASE("every search for moves agrees with the plain one", "[moves]") {
  Random random(1);
  const std::array movements{Movement(),
                             Movement(Drop::hard, srs_kicks),
                             Movement(Drop::soft, tetrio_kicks),
                             Movement(Drop::half_turns, jstris_kicks),
                             Movement(Drop::half_turns, tetrio_kicks),
                             Movement(Drop::half_turns, no_kicks),
                             Movement(Drop::half_turns, random_kicks(random, 1)),
                             Movement(Drop::half_turns, random_kicks(random, 5))};

  for (const Movement& movement : movements) {
    const std::vector<Mover> movers = every_mover(movement);
    for (int round = 0; round < testing::trials(420); ++round) {
      const Wide board = random_board(random, 1 + (round % most_lines));
      const Piece piece = all_pieces.at(round % piece_count);
      const auto expected = reference::locks(rows_of(board), piece, movement);

      CAPTURE(describe(movement), rows_of(board), letter_of(piece));
      for (const Mover& mover : movers) {
        REQUIRE(cells_of(mover.spots(board, piece), piece) == expected);
      }
    }
  }
}

TEST_CASE("the games' kicks take the fast search, and wild ones do not", "[moves]") {
  for (const KickTable* kicks : {&srs_kicks, &jstris_kicks, &tetrio_kicks, &no_kicks}) {
    CHECK(suits_a_flood(*kicks));
  }

  KickTable burrowing = srs_kicks;
  burrowing[index_of(Piece::T)][0][0] = {{0, -3}};
  CHECK_FALSE(suits_a_flood(burrowing));
}

TEST_CASE("a board is split unevenly just when a wall has such a side", "[moves]") {
  Random random(2);
  int split = 0;
  for (int round = 0; round < 20'000; ++round) {
    const int height = 1 + (round % most_lines);
    Wide board = ~Wide{0};
    for (int thinning = 0; thinning < 3; ++thinning) {
      board &= random_board(random, height);
    }

    bool expected = false;
    for (int x = 1; x < width; ++x) {
      const bool is_wall = (board & (board << 1) & in_every_row<Wide>(1U << x)) == 0;
      expected |= is_wall && cell_count(board & ~in_every_row<Wide>((1U << x) - 1)) % 4 != 0;
    }

    REQUIRE(is_split_unevenly(board) == expected);
    REQUIRE((!is_narrow(board) || is_split_unevenly(low_word(board)) == expected));
    split += expected && cell_count(board) % 4 == 0 ? 1 : 0;
  }
  CHECK(split > 100);
}

TEST_CASE("kick files move the pivot, and may refer to other lines", "[basics]") {
  std::string text = to_text(srs_kicks);
  CHECK_THAT(text, mentions("I.NE=(1,0)(-1,0)(2,0)(-1,-1)(2,2)\n"));
  CHECK_THAT(text, mentions("O.NE=(0,1)\n"));
  CHECK(parse_kicks(to_text(tetrio_kicks)) == tetrio_kicks);

  const std::size_t start = text.find("T.NE=");
  text.erase(start, text.find('\n', start) - start);
  CHECK_THAT(refusal([&] { parse_kicks(text); }), mentions("T.NE are missing"));
  CHECK(parse_kicks("\xEF\xBB\xBF# Ours\r\n\r\n t.ne = &l.ne\r\n" + text) == srs_kicks);
  CHECK(parse_kicks(text + "T.NE=(0,0)(-1, 0)(-1,+1)(0,-2)(@-1,-2)") == srs_kicks);

  const auto refusal_with = [&](const char* line) {
    return refusal([&] { parse_kicks(text + line); });
  };
  CHECK_THAT(refusal_with("T.NE=&T.NE"), mentions("lists no kicks"));
  CHECK_THAT(refusal_with("T.NE=(0,0)(10,0)"), mentions("within 9 cells"));
  CHECK_THAT(refusal_with("T.NN=(0,0)"), mentions("'T.NN=(0,0)'"));
  CHECK_THAT(refusal_with("L.NE=(0,0)"), mentions("L.NE again"));
  CHECK_THAT(refusal_with("T.NE=(0,0)\nT.NS=(0,0)"), mentions("T.EW are missing"));
  CHECK_THAT(refusal([] { Movement(Drop::half_turns, srs_kicks); }), mentions("jstris"));
}

}  // namespace
}  // namespace perflab::tetris
