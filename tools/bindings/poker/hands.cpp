// Cards, single hands, and arrays of hands. Sets of cards cross as masks.
#include <algorithm>

#include "bindings/common/buffers.hpp"
#include "bindings/poker/parts.hpp"
#include "poker/card_text.hpp"
#include "poker/engine.hpp"
#include "poker/hand.hpp"
#include "poker/kernels/check_hands.hpp"

namespace perflab::bindings {
namespace {

using poker::Card;
using poker::CardSet;
using poker::Rank;

py::tuple best_five_of(std::uint64_t mask) {
  const poker::BestFive five = best_five(CardSet(mask));

  std::vector<std::string> names(five.cards.size());
  std::ranges::transform(five.cards, names.begin(), [](Card card) { return to_text(card); });
  return py::make_tuple(five.rank, name_of(poker::category_of(five.rank)), names, describe(five));
}

// Returns how many masks come before the first that is no hand.
std::size_t rank_masks(const py::buffer& mask_array, const py::buffer& rank_array) {
  const Buffer<const CardSet> masks(mask_array);
  const Buffer<Rank> ranks(rank_array);
  if (ranks.span().size() != masks.span().size()) {
    throw InputError("each mask needs room for one rank");
  }

  // A block is still in the cache when it is read again.
  constexpr std::size_t block_size = 2048;
  const poker::HandRanker rank_hands = poker::shipped_engine().evaluator.rank_hands;
  const py::gil_scoped_release without_python;

  const std::size_t size = masks.span().size();
  for (std::size_t first = 0; first < size; first += block_size) {
    const auto block = masks.span().subspan(first, std::min(block_size, size - first));
    if (const std::size_t sound = find_non_hand(block); sound < block.size()) {
      return first + sound;
    }
    rank_hands(CardSet(), block, ranks.span().subspan(first));
  }
  return size;
}

// Returns how many rows come before the first that repeats a card.
std::size_t fill_masks(const py::buffer& index_array, const py::buffer& mask_array) {
  const Buffer<const std::uint8_t> indices(index_array);
  const Buffer<CardSet> masks(mask_array);
  const std::size_t rows = masks.span().size();
  const std::size_t width = rows == 0 ? 0 : indices.span().size() / rows;

  std::array<CardSet, 256> card_at;
  for (int index = 0; index < poker::deck_size; ++index) {
    card_at[index] = CardSet(Card::at(index));
  }

  const py::gil_scoped_release without_python;
  for (std::size_t row = 0; row < rows; ++row) {
    CardSet cards;
    CardSet repeats;
    for (const std::uint8_t index : indices.span().subspan(row * width, width)) {
      repeats |= cards & card_at[index];
      cards |= card_at[index];
    }
    if (!repeats.empty()) {
      return row;
    }
    masks.span()[row] = cards;
  }
  return rows;
}

std::vector<std::pair<std::string_view, Rank>> categories() {
  std::vector<std::pair<std::string_view, Rank>> listed(poker::category_count);
  for (std::size_t category = 0; category < listed.size(); ++category) {
    listed[category] = {poker::shapes[category].name, poker::first_ranks[category]};
  }
  return listed;
}

}  // namespace

void bind_hands(py::module_& module) {
  module.def("parse_cards", [](std::string_view text) { return poker::parse_cards(text).mask(); });
  module.def("to_text", [](std::uint64_t mask) { return to_text(CardSet(mask)); });
  module.def("categories", &categories);
  module.def("best_five", &best_five_of);
  module.def("rank_masks", &rank_masks);
  module.def("fill_masks", &fill_masks);
  module.def(
      "census", [](int size) { return poker::shipped_engine().census(size).hands_of_rank; },
      py::call_guard<py::gil_scoped_release>());
}

}  // namespace perflab::bindings
