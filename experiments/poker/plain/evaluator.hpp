#pragma once

#include "poker/evaluator.hpp"

namespace perflab::poker {

Evaluator plain_evaluator();

}  // namespace perflab::poker
