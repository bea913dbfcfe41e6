#pragma once

#include <span>

#include "mastermind/multiset_index.hpp"

namespace perflab::mastermind {

// The most parts that an arrangement of one multiset makes, a winning part counted twice. Each
// lane has an arrangement. The hits are the multiset's, so only the blacks are counted.
int most_arranged_parts(const MultisetIndex& index, MultisetId multiset,
                        std::span<const CodeIndex> secrets);

namespace plain {
int most_arranged_parts(const MultisetIndex& index, MultisetId multiset,
                        std::span<const CodeIndex> secrets);
}  // namespace plain

}  // namespace perflab::mastermind
