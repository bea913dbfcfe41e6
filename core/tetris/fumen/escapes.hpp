// Fumens keep comments as JavaScript's escape() writes them: %XX is Latin-1, and %uXXXX is UTF-16.
#pragma once

#include <string>
#include <string_view>

namespace perflab::tetris::fumen {

// Bytes that are no UTF-8, and halves of surrogate pairs, become the replacement character.
std::string escape(std::string_view utf8);
std::string unescape(std::string_view escaped);

// A link's %XX as bytes, also where it was encoded twice. A plus stays a plus.
std::string decode_link(std::string_view link);

}  // namespace perflab::tetris::fumen
