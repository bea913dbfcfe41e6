// Sorts secrets into classes, with a secret in each lane.
#include "mastermind/kernels/hit_classes.hpp"

#include "common/highway.hpp"
#include "mastermind/kernels/for_pegs.hpp"

// Highway compiles this file once for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mastermind/kernels/hit_classes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "mastermind/kernels/sort_secrets-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace perflab::mastermind::HWY_NAMESPACE {

#if !(HWY_TARGET & PERFLAB_VECTOR_TARGETS)
using plain::class_kernels;
#else

template <int Pegs>
void classify(const SecretTable& secrets, const Multiset& multiset, std::uint8_t* hits) {
  ColorProbe probes[Pegs] = {};
  aim(probes, secrets, multiset);

  const std::size_t count = secrets.size();
  for (std::size_t first = 0; first < count; first += lanes) {
    hn::StoreU(hits_from(probes, first), ByteTag(), hits + first);
  }
}

template <int Pegs>
void measure(const SecretTable& secrets, std::span<const Multiset* const> multisets,
             std::span<ClassSizes> sizes) {
  for (std::size_t index = 0; index < multisets.size(); ++index) {
    classify_and_measure<Pegs>(secrets, *multisets[index], sizes[index], nullptr);
  }
}

ClassKernels class_kernels(int pegs) {
  return for_pegs(
      pegs, [](auto fixed) { return ClassKernels{measure<fixed>, classify<fixed>, list_class}; });
}

#endif

}  // namespace perflab::mastermind::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace perflab::mastermind {

HWY_EXPORT(class_kernels);

ClassKernels class_kernels(int pegs) { return PERFLAB_DISPATCH(class_kernels, pegs); }

}  // namespace perflab::mastermind
#endif
