#include "common/instruction_set.hpp"

#include <fmt/format.h>

#include <array>

#include "common/environment.hpp"
#include "common/error.hpp"
#include "common/highway.hpp"
#include "common/text.hpp"

// Highway reads the settings of common/highway.hpp, so it comes last.
#include <hwy/targets.h>

namespace perflab {
namespace {

struct Description {
  InstructionSet set;
  std::string_view name;
  std::int64_t highway_targets;
};

constexpr std::array<Description, 5> descriptions{{
    {InstructionSet::scalar, "scalar", 0},
    {InstructionSet::neon, "neon", PERFLAB_NEON_TARGETS},
    {InstructionSet::sse4, "sse4", HWY_SSE4},
    {InstructionSet::avx2, "avx2", HWY_AVX2},
    {InstructionSet::avx512, "avx512", HWY_AVX3 | HWY_AVX3_DL},
}};

const Description& describe(InstructionSet set) {
  return descriptions.at(static_cast<std::size_t>(set));
}

std::vector<InstructionSet> detect() {
  const std::int64_t targets = hwy::SupportedTargets() & HWY_TARGETS;

  std::vector<InstructionSet> sets{InstructionSet::scalar};
  for (const Description& description : descriptions) {
    if ((description.highway_targets & targets) != 0) {
      sets.push_back(description.set);
    }
  }
  return sets;
}

InstructionSet cap_from_environment() {
  const std::string wanted = squeeze(environment_variable("PERFLAB_SIMD"));
  if (wanted.empty()) {
    return descriptions.back().set;
  }

  for (const Description& description : descriptions) {
    if (wanted == squeeze(description.name)) {
      return description.set;
    }
  }
  throw InputError(
      fmt::format("PERFLAB_SIMD is {}; set it to avx512, avx2, sse4, neon or scalar, or unset it",
                  quote(wanted)));
}

// Points Highway's dispatch at the strongest set within the cap, and returns that set.
InstructionSet select(InstructionSet cap) {
  InstructionSet chosen = InstructionSet::scalar;
  for (const InstructionSet set : available_instruction_sets()) {
    if (set <= cap) {
      chosen = set;
    }
  }

  if (chosen != InstructionSet::scalar) {
    hwy::DisableTargets(~describe(chosen).highway_targets);
    hwy::GetChosenTarget().Update(hwy::SupportedTargets());
  }
  return chosen;
}

InstructionSet& active() {
  static InstructionSet set = select(cap_from_environment());
  return set;
}

}  // namespace

std::string_view name_of(InstructionSet set) { return describe(set).name; }

const std::vector<InstructionSet>& available_instruction_sets() {
  static const std::vector<InstructionSet> sets = detect();
  return sets;
}

InstructionSet instruction_set() { return active(); }

void cap_instruction_set(InstructionSet cap) {
  InstructionSet& set = active();
  set = select(cap);
}

}  // namespace perflab
