#pragma once

#include <boost/multiprecision/cpp_int.hpp>

#include "snake/simulator/bits.hpp"

namespace perflab::snake {

using BoostInteger = WideInteger<boost::multiprecision::uint128_t>;

}  // namespace perflab::snake
