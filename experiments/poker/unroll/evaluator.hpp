#pragma once

#include "poker/evaluator.hpp"

namespace perflab::poker {

Evaluator unrolled_evaluator();

}  // namespace perflab::poker
