// The JSON strategy format, which docs/formats.md describes.
#pragma once

#include <string>
#include <string_view>

#include "mastermind/formats/stored_strategy.hpp"

namespace perflab::mastermind {

std::string to_json(const Strategy& strategy, const Alphabet& alphabet);

// Throws InputError, naming the place, if the text is not a well-formed strategy. Whether the
// strategy finds every secret is for verify() to say.
StoredStrategy from_json(std::string_view text);

}  // namespace perflab::mastermind
