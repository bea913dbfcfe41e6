#pragma once

#include "poker/evaluator.hpp"

namespace perflab::poker {

Evaluator flush_table_evaluator();

}  // namespace perflab::poker
