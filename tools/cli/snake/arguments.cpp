#include "cli/snake/arguments.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/common/terminal.hpp"
#include "common/error.hpp"
#include "common/files.hpp"
#include "common/quantities.hpp"
#include "common/text.hpp"
#include "snake/arena/player.hpp"
#include "snake/drawing.hpp"

namespace perflab::cli {

snake::Effort SearchArguments::effort() const {
  snake::Effort effort{.searcher = snake::parse_searcher(searcher), .limits = {.depth = depth}};
  if (time_ms) {
    if (*time_ms < 1 || *time_ms > snake::max_time_ms) {
      throw InputError(fmt::format("--time-ms must be from 1 to {}", snake::max_time_ms));
    }
    effort.limits.time = std::chrono::milliseconds(*time_ms);
  }
  if (nodes) {
    effort.limits.nodes = parse_count(*nodes, "--nodes");
  }
  return effort;
}

RequestFile read_request(const std::string& file) {
  RequestFile read{file == "-" ? read_standard_input(snake::max_request_bytes)
                               : read_text_file(file, snake::max_request_bytes),
                   {}};
  read.request = snake::parse_request(read.text);
  return read;
}

int find_snake(const snake::Position& position, std::string_view word) {
  using Label = std::function<std::string(const snake::Snake&)>;
  const Label letter = [&](const snake::Snake& each) {
    return std::string(1, snake::letter_of(each, position.snakes));
  };

  for (const bool is_exact : {true, false}) {
    for (const Label& label : {Label(&snake::Snake::id), letter, Label(&snake::Snake::name)}) {
      const auto matches = [&](const snake::Snake& each) {
        return is_exact ? label(each) == word : squeeze(label(each)) == squeeze(word);
      };
      if (std::ranges::count_if(position.snakes, matches) == 1) {
        const auto found = std::ranges::find_if(position.snakes, matches);
        return static_cast<int>(found - position.snakes.begin());
      }
    }
  }

  std::vector<std::string> ids(position.snakes.size());
  std::ranges::transform(position.snakes, ids.begin(),
                         [](const snake::Snake& each) { return quote(each.id); });
  throw InputError(fmt::format("{} names no one snake on the board; the ids are: {}", quote(word),
                               fmt::join(ids, ", ")));
}

}  // namespace perflab::cli
