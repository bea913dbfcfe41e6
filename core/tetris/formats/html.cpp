// One page without scripts, which loads nothing. Each placement is drawn once, and used by name.
// No text here is the user's own: a pattern is spelled anew, without its comments.
#include <fmt/format.h>

#include <set>

#include "tetris/formats/formats.hpp"
#include "tetris/formats/pictures.hpp"

namespace perflab::tetris {
namespace {

constexpr std::string_view viewer = "https://fumen.zui.jp/?";

// Everything is under one class, so that a notebook can show the page inside its own.
constexpr std::string_view style = R"(
.tetris { font: 15px/1.4 system-ui, sans-serif; margin: 1.5em; color-scheme: light dark; }
.tetris h1 { font-size: 1.3em; overflow-wrap: anywhere; }
.tetris h2 { font-size: 1.1em; margin-top: 1.5em; }
.tetris div { display: flex; flex-wrap: wrap; gap: 1.2em; }
.tetris figure { margin: 0; width: 200px; content-visibility: auto; contain-intrinsic-size: 200px 130px; }
.tetris figure svg { display: block; background: #8882; }
.tetris figcaption { font-size: 13px; overflow-wrap: anywhere; }
.tetris text { font-size: 6px; text-anchor: middle; fill: #000; }
.tetris path { stroke-linecap: square; }
)";

// In the pictures' own units.
constexpr int side = 10;

std::string name_of(const Placement& placement) {
  return fmt::format("{}{}{}-{}", letter_of(placement.piece), placement.orientation, placement.x,
                     placement.rows);
}

// The y axis points down here, and the floor is at 0.
Point top_left(int bit) { return {side * (bit % width), -side * ((bit / width) + 1)}; }

// The cells in a colour, with a line wherever they end. So two pieces of a kind stay apart.
std::string shape_svg(const std::string& name, Wide cells, char kind) {
  const Wide left_wall = in_every_row<Wide>(1);
  const Wide joined_to_left = cells & (cells << 1) & ~left_wall;

  std::string area;
  std::string border;
  for (Wide left = cells; left != 0; left &= left - 1) {
    const int bit = lowest_bit(left);
    const Point corner = top_left(bit);
    area += fmt::format("M{0} {1}h{2}v{2}h-{2}z", corner.x, corner.y, side);

    const auto add_side = [&](Wide joined, int across, int down, char direction) {
      if (((joined >> bit) & 1) == 0) {
        border += fmt::format("M{} {}{}{}", corner.x + across, corner.y + down, direction, side);
      }
    };
    add_side(cells >> width, 0, 0, 'h');
    add_side(cells << width, 0, side, 'h');
    add_side(joined_to_left, 0, 0, 'v');
    add_side(joined_to_left >> 1, side, 0, 'v');
  }
  return fmt::format(
      R"(<g id="{}"><path d="{}" fill="#{:06x}"/><path d="{}" stroke="#222" stroke-width=".6"/></g>)"
      "\n",
      name, area, color_of(kind), border);
}

// It tells fields apart, should several pages share a notebook.
std::string field_name(const Puzzle& puzzle) {
  return fmt::format("X{:x}", puzzle.problem.field.filled());
}

// Each part of a piece carries the piece's number in the order.
std::string picture_svg(const Shown& shown, const Puzzle& puzzle) {
  std::string svg = fmt::format(R"(<svg viewBox="0 -{0} {1} {0}" role="img" aria-label="{2}">)",
                                side * puzzle.height, side * width, shown.picture.to_text());
  svg += fmt::format(R"(<use href="#{}"/>)", field_name(puzzle));

  int number = 0;
  for (const Placement& placement : shown.solution.placements) {
    svg += fmt::format(R"(<use href="#{}"/>)", name_of(placement));
    ++number;

    // A part starts in each of the piece's rows that has none of them right under it.
    const unsigned first_rows = placement.rows & ~(placement.rows << 1U);
    for (unsigned starts = first_rows; starts != 0; starts &= starts - 1) {
      const Wide above = placement.cells() & ~rows_below<Wide>(std::countr_zero(starts));
      const auto [x, y] = top_left(lowest_bit(above));
      svg += fmt::format(R"(<text x="{}" y="{}">{}</text>)", x + 5, y + 7, number);
    }
  }
  return svg + "</svg>";
}

std::string figure_html(const Listing& listing, std::uint64_t number, const Shown& shown) {
  std::string caption = fmt::format("{}. <b>{}</b>", number, shown.order());
  if (!shown.saves().empty()) {
    caption += ", " + shown.saves_in_words();
  }
  if (shown.solution.queues != 0) {
    caption += fmt::format("<br>Queues: {}", listing.coverage(shown.solution));
  }

  return fmt::format(
      R"(<figure>{0}<figcaption>{1}<br><a href="{2}{3}">fumen</a> · <a href="{2}{4}">steps</a>)"
      "</figcaption></figure>\n",
      picture_svg(shown, listing.puzzle()), caption, viewer, encode_fumen(std::array{shown.page()}),
      encode_fumen(shown.steps(listing.puzzle())));
}

}  // namespace

void write_html(const Listing& listing, const Sink& sink) {
  const Puzzle& puzzle = listing.puzzle();
  sink(fmt::format(R"(<!DOCTYPE html>
<html lang="en" style="color-scheme: light dark">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{0}</title>
<style>{1}</style>
<main class="tetris">
<h1>{0}</h1>
<p>{2}</p>
<p>The numbers give one order that some queue can play. A piece that a cleared line splits has its
number on each part.</p>
)",
                   describe(puzzle.problem), style, listing.summary()));
  if (listing.repeats_solutions()) {
    sink(
        "<p>A solution saves one piece, and which one depends on the queue. It is repeated in the "
        "group of each piece that it can save, so the groups add up to more than the total.</p>\n");
  }

  std::set<Placement> used;
  for (const Listing::Section& section : listing.sections()) {
    const std::string heading = listing.heading(section);
    sink(heading.empty() ? "<div>\n" : fmt::format("<h2>{}</h2>\n<div>\n", heading));
    listing.for_each(*section.solutions, [&](std::uint64_t number, const Shown& shown) {
      used.insert(shown.solution.placements.begin(), shown.solution.placements.end());
      sink(figure_html(listing, number, shown));
    });
    sink("</div>\n");
  }

  sink("<svg width=\"0\" height=\"0\"><defs>\n");
  sink(shape_svg(field_name(puzzle), puzzle.problem.field.filled(), cell::gray));
  for (const Placement& placement : used) {
    sink(shape_svg(name_of(placement), placement.cells(), letter_of(placement.piece)));
  }
  sink("</defs></svg>\n</main>\n</html>\n");
}

}  // namespace perflab::tetris
