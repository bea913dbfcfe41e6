#if __has_include(<catch2/catch_session.hpp>)
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

#include "common/threads.hpp"

// oneTBB calls memmove and the like on its own data, under locks that ThreadSanitizer cannot see.
// This leaves out only the calls that the library makes itself, and nothing in the tasks it runs.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" const char* __tsan_default_suppressions() { return "called_from_lib:libtbb.so"; }

int main(int argc, char** argv) {
  perflab::allow_more_threads_than_cores();
  return Catch::Session().run(argc, argv);
}
