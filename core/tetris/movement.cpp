#include "tetris/movement.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "common/error.hpp"
#include "common/files.hpp"
#include "common/text.hpp"
#include "tetris/kick_file.hpp"

namespace perflab::tetris {
namespace {

constexpr std::size_t longest_kick_file = 1 << 20;

struct NamedKicks {
  std::string_view name;
  std::string_view title;
  const KickTable* table;
};

constexpr std::array<NamedKicks, 4> named_kicks{{
    {"SRS", "SRS", &srs_kicks},
    {"JSTRIS", "Jstris's kicks", &jstris_kicks},
    {"TETRIO", "TETR.IO's SRS+", &tetrio_kicks},
    {"NONE", "no kicks", &no_kicks},
}};

}  // namespace

Movement::Movement(Drop drop, const KickTable& kicks) : drop_(drop) {
  if (drop == Drop::half_turns && !has_half_turns(kicks)) {
    throw InputError(
        "a 180 drop needs kicks that have half turns; choose the kicks jstris or tetrio");
  }
  if (drop != Drop::hard) {
    kicks_ = drop == Drop::soft ? without_half_turns(kicks) : kicks;
  }
}

Drop drop_named(std::string_view name) {
  for (const Drop drop : {Drop::soft, Drop::hard, Drop::half_turns}) {
    const std::string own = squeeze(name_of(drop));
    if (squeeze(name) == own || squeeze(name) == own + "DROP") {
      return drop;
    }
  }
  throw InputError(
      fmt::format("there is no drop {}; choose soft, hard or 180, or for a cover tsoft, tsz, tsm, "
                  "tss, tsd or tst",
                  quote(name)));
}

std::string_view name_of(Drop drop) {
  constexpr std::array<std::string_view, 3> names{"hard", "soft", "180"};
  return names.at(static_cast<std::size_t>(drop));
}

FullSpinKicks load_full_spins(const std::string& name_or_path) {
  const bool is_named =
      std::ranges::count(named_kicks, squeeze(name_or_path), &NamedKicks::name) > 0;
  return is_named ? srs_full_spins
                  : parse_full_spins(read_text_file(name_or_path, longest_kick_file));
}

KickTable load_kicks(const std::string& name_or_path) {
  for (const NamedKicks& kicks : named_kicks) {
    if (kicks.name == squeeze(name_or_path)) {
      return *kicks.table;
    }
  }

  std::error_code ignored;
  if (!std::filesystem::exists(name_or_path, ignored)) {
    throw InputError(
        fmt::format("there are no kicks {}; choose srs, jstris, tetrio or none, or name a file",
                    quote_path(name_or_path)));
  }

  const std::string text = read_text_file(name_or_path, longest_kick_file);
  try {
    return parse_kicks(text);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", quote_path(name_or_path), error.what()));
  }
}

std::string describe(const Movement& movement) {
  if (movement.drop() == Drop::hard) {
    return "hard drop";
  }

  const bool is_soft = movement.drop() == Drop::soft;
  const auto matches = [&](const NamedKicks& kicks) {
    return movement.kicks() == (is_soft ? without_half_turns(*kicks.table) : *kicks.table);
  };
  const auto* const named = std::ranges::find_if(named_kicks, matches);
  return fmt::format("soft drop {}with {}", is_soft ? "" : "and half turns ",
                     named == named_kicks.end() ? "kicks from a file" : named->title);
}

}  // namespace perflab::tetris
