// Checks masks a vector at a time, since counting their cards one by one takes longer than ranking.
#include "poker/kernels/check_hands.hpp"

#include <algorithm>

#include "common/highway.hpp"
#include "poker/hand.hpp"

// Highway compiles this file once for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "poker/kernels/check_hands.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace perflab::poker::HWY_NAMESPACE {

#if !(HWY_TARGET & PERFLAB_VECTOR_TARGETS)
using plain::find_non_hand;
#else

namespace hn = hwy::HWY_NAMESPACE;

std::size_t find_non_hand(std::span<const CardSet> masks) {
  const hn::ScalableTag<std::uint64_t> tag;
  constexpr std::size_t lanes = hn::MaxLanes(tag);

  std::size_t first = 0;
  for (; first + lanes <= masks.size(); first += lanes) {
    const auto bits = hn::LoadU(tag, reinterpret_cast<const std::uint64_t*>(&masks[first]));
    const auto size = hn::PopulationCount(bits);

    // A size out of range wraps one of these differences, which sets its top bit.
    const auto margins =
        hn::Or(hn::Sub(size, hn::Set(tag, fewest_cards)), hn::Sub(hn::Set(tag, most_cards), size));
    const auto faults = hn::AndNot(hn::Set(tag, CardSet::deck().mask()), hn::Or(bits, margins));
    if (!hn::AllTrue(tag, hn::Eq(faults, hn::Zero(tag)))) {
      break;
    }
  }
  return first + plain::find_non_hand(masks.subspan(first));
}

#endif

}  // namespace perflab::poker::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace perflab::poker {

HWY_EXPORT(find_non_hand);

std::size_t find_non_hand(std::span<const CardSet> masks) {
  return PERFLAB_DISPATCH(find_non_hand, masks);
}

std::size_t plain::find_non_hand(std::span<const CardSet> masks) {
  return std::ranges::find_if_not(masks, is_hand) - masks.begin();
}

}  // namespace perflab::poker
#endif
