// What several commands read in the same way.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "snake/request.hpp"

namespace perflab::cli {

struct SearchArguments {
  std::string searcher = "auto";
  std::optional<int> depth;
  std::optional<int> time_ms;
  std::optional<std::string> nodes;

  // It may have no limit.
  snake::Effort effort() const;
};

struct RequestFile {
  std::string text;
  snake::Request request;
};

// "-" is standard input.
RequestFile read_request(const std::string& file);

// The seat of the snake that has this id, or else this letter in the drawings, or else this name.
// Letter case and spaces are overlooked only if nothing matches exactly.
int find_snake(const snake::Position& position, std::string_view word);

}  // namespace perflab::cli
