#pragma once

#include "poker/evaluator.hpp"

namespace perflab::poker {

Evaluator pext_evaluator();

}  // namespace perflab::poker
