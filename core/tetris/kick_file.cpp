#include "tetris/kick_file.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cstdlib>
#include <map>
#include <optional>

#include "common/error.hpp"
#include "common/text.hpp"
#include "tetris/lines.hpp"

namespace perflab::tetris {
namespace {

constexpr std::string_view compass = "NESW";

struct TurnName {
  Piece piece;
  int turn;
  int orientation;

  std::string key() const {
    return fmt::format("{}.{}{}", letter_of(piece), compass[orientation],
                       compass[after_turn(orientation, turn)]);
  }

  // How the pivot moves if the box does not.
  Point pivot_move() const {
    const Shape& before = shape_of(piece, orientation);
    const Shape& after = shape_of(piece, after_turn(orientation, turn));
    return (after.corner + after.pivot) - (before.corner + before.pivot);
  }
};

std::vector<TurnName> all_turns() {
  std::vector<TurnName> turns;
  for (const Piece piece : all_pieces) {
    for (int turn = 0; turn < turn_count; ++turn) {
      for (int orientation = 0; orientation < orientation_count; ++orientation) {
        turns.push_back({piece, turn, orientation});
      }
    }
  }
  return turns;
}

// The right side of each line, by its key.
using Lines = std::map<std::string, std::string>;

Lines read_lines(std::string_view text) {
  const std::vector<TurnName> turns = all_turns();

  Lines lines;
  for_each_line(text, [&](std::string_view raw, int number) {
    const std::string line = squeeze(raw.substr(0, raw.find_first_of("#!")));
    if (line.empty()) {
      return;
    }

    const std::size_t equals = line.find('=');
    const std::string key = line.substr(0, equals);
    if (equals == std::string::npos || std::ranges::count(turns, key, &TurnName::key) == 0) {
      throw InputError(
          fmt::format("line {} has {}; write a turn as in T.NE=(0,0)(-1,0)", number, quote(raw)));
    }
    if (!lines.emplace(key, line.substr(equals + 1)).second) {
      throw InputError(fmt::format("line {} gives {} again; keep one of them", number, key));
    }
  });
  return lines;
}

std::string_view follow_references(const Lines& lines, const std::string& key) {
  std::string_view value = lines.at(key);
  for (std::size_t steps = 0; value.starts_with('&'); ++steps) {
    const auto target = lines.find(std::string(value.substr(1)));
    if (target == lines.end() || steps > lines.size()) {
      throw InputError(
          fmt::format("{} refers to {}, which lists no kicks", key, quote(value.substr(1))));
    }
    value = target->second;
  }
  return value;
}

bool take(std::string_view& text, char wanted) {
  const bool is_there = text.starts_with(wanted);
  text.remove_prefix(is_there ? 1 : 0);
  return is_there;
}

bool take_number(std::string_view& text, int& number) {
  take(text, '+');
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  text.remove_prefix(end - text.data());
  return error == std::errc() && number >= -longest_kick && number <= longest_kick;
}

// An @ is for parse_full_spins.
std::optional<Point> take_point(std::string_view& text) {
  Point point;
  const bool opens = take(text, '(');
  take(text, '@');
  const bool is_whole = opens && take_number(text, point.x) && take(text, ',') &&
                        take_number(text, point.y) && take(text, ')');
  return is_whole ? std::optional(point) : std::nullopt;
}

Kicks parse_list(std::string_view text, const TurnName& name) {
  Kicks kicks;
  do {
    const std::string_view rest = text;
    const std::optional<Point> point = take_point(text);
    if (!point) {
      throw InputError(fmt::format("{} has {}; write each kick as in (-1,+2), within {} cells",
                                   name.key(), quote(rest), longest_kick));
    }
    if (kicks.count == Kicks::most) {
      throw InputError(fmt::format("{} has more than {} kicks", name.key(), Kicks::most));
    }
    kicks.shifts.at(kicks.count++) = *point - name.pivot_move();
  } while (!text.empty());
  return kicks;
}

}  // namespace

KickTable parse_kicks(std::string_view text) {
  const Lines lines = read_lines(text);
  const std::vector<TurnName> turns = all_turns();
  const bool lists_half_turns = std::ranges::any_of(turns, [&](const TurnName& name) {
    return name.turn == half_turn && name.piece != Piece::O && lines.contains(name.key());
  });

  // O may be left out, and then turns in place.
  KickTable table = no_kicks;
  for (const TurnName& name : turns) {
    if (lines.contains(name.key())) {
      table.at(index_of(name.piece)).at(name.turn).at(name.orientation) =
          parse_list(follow_references(lines, name.key()), name);
    } else if (name.piece != Piece::O && (name.turn != half_turn || lists_half_turns)) {
      throw InputError(fmt::format("the kicks of {} are missing; add a line for it", name.key()));
    }
  }
  return lists_half_turns ? table : without_half_turns(table);
}

FullSpinKicks parse_full_spins(std::string_view text) {
  const Lines lines = read_lines(text);

  FullSpinKicks marks{};
  for (const TurnName& name : all_turns()) {
    if (name.piece != Piece::T || !lines.contains(name.key())) {
      continue;
    }

    int kick = 0;
    const std::string list(follow_references(lines, name.key()));
    for (const char letter : list) {
      marks.at(name.turn).at(name.orientation) |=
          letter == '@' && kick < Kicks::most ? 1U << kick : 0;
      kick += letter == ')' ? 1 : 0;
    }
  }
  return marks;
}

std::string to_text(const KickTable& table) {
  std::string text;
  for (const TurnName& name : all_turns()) {
    std::string list;
    for (const Point shift : table.at(index_of(name.piece)).at(name.turn).at(name.orientation)) {
      const Point move = shift + name.pivot_move();
      list += fmt::format("({},{})", move.x, move.y);
    }
    if (!list.empty()) {
      text += fmt::format("{}={}\n", name.key(), list);
    }
  }
  return text;
}

}  // namespace perflab::tetris
