// solution-finder's options in a fumen's comment, such as "4 -p *p7 -H avoid".
#pragma once

#include <string_view>

#include "tetris/request.hpp"

namespace perflab::tetris {

// The request, with what it leaves open taken from the comment. Throws InputError for an option
// there that would change the answer, and cannot be followed.
Request with_comment(Request request, std::string_view comment, Aim aim);

// Reads "use", "avoid", or another of solution-finder's words for yes and no. Throws InputError.
bool parse_switch(std::string_view word);

}  // namespace perflab::tetris
