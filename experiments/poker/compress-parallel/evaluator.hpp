#pragma once

#include "poker/evaluator.hpp"

namespace perflab::poker {

Evaluator parallel_compress_evaluator();

}  // namespace perflab::poker
