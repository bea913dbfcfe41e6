// solution-finder's options in a fumen's comment, such as "4 -p *p7 -H avoid".
#pragma once

#include <string_view>

#include "tetris/request.hpp"

namespace perflab::tetris {

// The request, with what it leaves open taken from the comment. Throws InputError for an option
// there that would change the answer, and cannot be followed.
Request with_comment(Request request, std::string_view comment, Aim aim);

// The name or the path for load_kicks. "@NAME" is a file in solution-finder's folder of kicks, some
// of which are built in here.
std::string kicks_named(const std::string& value);

// Reads "use", "avoid", or another of solution-finder's words for yes and no. Throws InputError.
bool parse_switch(std::string_view word);

}  // namespace perflab::tetris
