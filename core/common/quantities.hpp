// Numbers with units, as people type them. All functions throw InputError, which names `option`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "common/run_control.hpp"

namespace perflab {

// As in "90", "1.5s", "20min" or "2 h".
Seconds parse_seconds(std::string_view text, std::string_view option);

// As in "512M", "1.5 GB" or "64MiB". All units are powers of 1,024, and a bare number is bytes.
std::size_t parse_bytes(std::string_view text, std::string_view option);

// A whole number, as in "1000000", "1,000,000", "1e6" or "1M". K, M and G are powers of 1,000.
std::uint64_t parse_count(std::string_view text, std::string_view option);

}  // namespace perflab
