// A quiz is a comment of the form `#Q=[hold](current)rest`. Viewers advance it as pieces lock.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tetris/fumen/fumen.hpp"

namespace perflab::tetris::fumen {

struct Quiz {
  std::string hold;   // One letter, or none.
  std::string queue;  // The current piece, and the rest.
  std::string tail;   // What follows a semicolon. It takes over once the pieces run out.

  static std::optional<Quiz> parse(std::string_view comment);
};

// The comment that the next page shows unless it has its own.
std::string comment_after(const Page& page);

}  // namespace perflab::tetris::fumen
