#if __has_include(<catch2/catch_session.hpp>)
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

#include "common/threads.hpp"

int main(int argc, char** argv) {
  perflab::allow_more_threads_than_cores();
  return Catch::Session().run(argc, argv);
}
