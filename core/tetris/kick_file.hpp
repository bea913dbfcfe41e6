// solution-finder's kick files. A line such as `T.NE=(0,0)(-1,+1)` lists how the pivot moves when
// T turns from north to east, and `J.NE=&T.NE` takes another line's list.
#pragma once

#include <string>
#include <string_view>

#include "tetris/kicks.hpp"

namespace perflab::tetris {

// No kick moves the pivot further than this along either axis.
inline constexpr int longest_kick = 9;

// Throws InputError, which names the line or the missing turn.
KickTable parse_kicks(std::string_view text);

std::string to_text(const KickTable& table);

// The kicks that such a file marks with an @.
FullSpinKicks parse_full_spins(std::string_view text);

}  // namespace perflab::tetris
