// The expected answers of all cases agree with OMPEval's.
#pragma once

#include "poker/engine.hpp"

namespace perflab::poker {

// The configuration that Meson's options choose. The build generates its definition.
Engine selected_engine();

void register_rank_cases();
void register_equity_cases();

}  // namespace perflab::poker
