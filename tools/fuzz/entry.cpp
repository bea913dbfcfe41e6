// libFuzzer's entry point. The build makes one program of it for each target.
#include <cstddef>
#include <cstdint>

#include "common/error.hpp"
#include "fuzz/fuzz.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's own
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  constexpr perflab::fuzz::Target target = perflab::fuzz::PERFLAB_FUZZ_TARGET;
  try {
    target({reinterpret_cast<const char*>(data), size});
  } catch (const perflab::InputError& refusal) {
    const std::string_view cause = refusal.what();
    perflab::fuzz::require(!cause.empty() && cause.find('\n') == std::string_view::npos,
                           "a refusal is one line");
  }
  return 0;
}
