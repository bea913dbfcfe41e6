#include "../common/runner.hpp"
#include "cases.hpp"

int main(int argc, char** argv) {
  perflab::poker::register_rank_cases();
  perflab::poker::register_equity_cases();
  return perflab::bench::run_cases(argc, argv);
}
