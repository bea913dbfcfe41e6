#include "tetris/cover_rules.hpp"

#include <fmt/format.h>

#include "common/error.hpp"
#include "common/text.hpp"

namespace perflab::tetris {
namespace {

using Kind = CoverMode::Kind;

// In capitals, without - and _.
std::string bare(std::string_view name) {
  std::string letters = squeeze(name);
  std::erase_if(letters, [](char letter) { return letter == '-' || letter == '_'; });
  return letters;
}

// The lines of "TSS", "TSPIN1" and so on, with 0 for a mini.
std::optional<int> lines_of_t_spin(const std::string& name) {
  for (int lines = 0; lines <= 3; ++lines) {
    if (name == fmt::format("TS{}", "MSDT"[lines]) ||
        name == fmt::format("TSPIN{}", "M123"[lines])) {
      return lines;
    }
  }
  return std::nullopt;
}

std::optional<CoverMode> mode_of_lines(std::string_view name) {
  const bool or_perfect = name.ends_with("ORPC");
  name.remove_suffix(or_perfect ? 4 : 0);

  for (int lines = 1; lines <= 4; ++lines) {
    for (const char* unit : {"L", "LINE", "LINES"}) {
      if (name == fmt::format("{}{}", lines, unit)) {
        return CoverMode{Kind::lines, lines, or_perfect};
      }
    }
  }
  return std::nullopt;
}

}  // namespace

CoverMode CoverMode::named(std::string_view name) {
  const std::string word = bare(name);
  for (const auto& [own, kind] : {std::pair("NORMAL", Kind::normal),
                                  {"B2B", Kind::back_to_back},
                                  {"ANY", Kind::t_spin},
                                  {"ANYTSPIN", Kind::t_spin},
                                  {"TETRIS", Kind::tetris},
                                  {"TETRISEND", Kind::tetris_end}}) {
    if (word == own) {
      return {.kind = kind};
    }
  }

  if (const std::optional<int> lines = lines_of_t_spin(word)) {
    return {.kind = Kind::t_spin, .lines = *lines};
  }
  if (const std::optional<CoverMode> mode = mode_of_lines(word)) {
    return *mode;
  }
  throw InputError(fmt::format(
      "there is no mode {}; choose normal, b2b, tsm, tss, tsd, tst, tetris, tetris-end, or 1L to "
      "4L with or without -or-pc",
      quote(name)));
}

std::optional<TDrop> TDrop::named(std::string_view name) {
  const std::string word = bare(name);
  if (word == "TSOFT" || word == "TSOFTDROP") {
    return TDrop();
  }
  if (word == "TSZ" || word == "TSPIN0") {
    return TDrop{.spin = TSpin::mini};
  }
  if (const std::optional<int> lines = lines_of_t_spin(word)) {
    return TDrop{.spin = *lines == 0 ? TSpin::mini : TSpin::full, .lines = std::max(1, *lines)};
  }
  return std::nullopt;
}

void CoverRules::validate() const {
  if (std::min({starting_back_to_back, last_soft_drops, most_soft_drops.value_or(0),
                most_clears.value_or(0)}) < 0) {
    throw InputError("starting-b2b, last-sd, max-softdrop and max-clearline cannot be below 0");
  }
  if (starting_back_to_back > 0 && mode.kind != Kind::t_spin) {
    throw InputError("starting-b2b is for the modes tsm, tss, tsd and tst; choose one of them");
  }
  if ((most_soft_drops || most_clears) && mode.kind != Kind::lines) {
    throw InputError(
        "max-softdrop and max-clearline are for the modes 1L to 4L; 1L allows every clear");
  }
}

}  // namespace perflab::tetris
