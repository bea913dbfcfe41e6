// Counts the ways to give two seats their hands, without dealing either.
//
// Take all pairs of hands. Take off, for each card, the pairs in which both hands have it. A pair
// of the very same hand was then taken off twice, so add those once.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "poker/equity/standings.hpp"

namespace perflab::poker {

// Hands of three seats, each with a weight. An Entry holds the weights of all hands with one card,
// and a Sum any number of products of two weights.
template <class Entry, class Sum>
class HandPool {
 public:
  static constexpr std::size_t seats = 3;

  // A whole number of vectors.
  using ByCard = std::array<Entry, 56>;

  // What is left of one seat's hands once some cards are gone. Their own entries mean nothing.
  struct Left {
    alignas(16) ByCard with_card;
    Sum all;
  };

  void add(std::size_t seat, CardPair cards, Entry weight) {
    const auto [one, other] = cards;
    for (std::size_t rival = 0; rival < seats; ++rival) {
      if (rival != seat) {
        Shared& shared = shared_[seats - seat - rival];
        const Sum both = static_cast<Sum>(weight) * with_pair_[rival][one][other];
        shared.all += both;
        shared.with_card[one] += both;
        shared.with_card[other] += both;
      }
    }

    all_[seat] += weight;
    with_card_[seat][one] += weight;
    with_card_[seat][other] += weight;
    with_pair_[seat][one][other] = weight;
    with_pair_[seat][other][one] = weight;
  }

  // Empties the pool, once each hand that was added has been forgotten.
  void forget(std::size_t seat, CardPair cards) {
    with_pair_[seat][cards[0]][cards[1]] = 0;
    with_pair_[seat][cards[1]][cards[0]] = 0;
  }
  void restart() {
    all_ = {};
    with_card_ = {};
    shared_ = {};
  }

  // `gone` has an even number of cards, and at least two.
  void find_left(std::size_t seat, std::span<const std::uint8_t> gone, Left& left) const {
    const ByCard* so_far = &with_card_[seat];
    for (std::size_t place = 0; place < gone.size(); place += 2) {
      const ByCard& one = with_pair_[seat][gone[place]];
      const ByCard& other = with_pair_[seat][gone[place + 1]];
      for (std::size_t card = 0; card < one.size(); ++card) {
        left.with_card[card] = static_cast<Entry>((*so_far)[card] - one[card] - other[card]);
      }
      so_far = &left.with_card;
    }

    left.all = without(gone, all_[seat], with_card_[seat],
                       [&](int one, int other) { return with_pair_[seat][one][other]; });
  }

  // The pairs in which two seats have the very same hand.
  Sum same_hands(std::size_t seat, std::size_t rival, std::span<const std::uint8_t> gone) const {
    const Shared& shared = shared_[seats - seat - rival];
    return without(gone, shared.all, shared.with_card, [&](int one, int other) {
      return static_cast<Sum>(with_pair_[seat][one][other]) * with_pair_[rival][one][other];
    });
  }

  // The pairs that share no card.
  static Sum pairs(const Left& one, const Left& other, Sum same_hands,
                   std::span<const std::uint8_t> gone) {
    Sum clashes = 0;
    for (std::size_t card = 0; card < one.with_card.size(); ++card) {
      clashes += static_cast<Sum>(one.with_card[card]) * other.with_card[card];
    }
    for (const std::uint8_t card : gone) {
      clashes -= static_cast<Sum>(one.with_card[card]) * other.with_card[card];
    }
    return (one.all * other.all) + same_hands - clashes;
  }

 private:
  // The products for the hands that two seats both have.
  struct Shared {
    Sum all;
    std::array<Sum, deck_size> with_card;
  };

  template <class WithCard, class WithPair>
  static Sum without(std::span<const std::uint8_t> gone, Sum all, const WithCard& with_card,
                     const WithPair& with_pair) {
    for (std::size_t place = 0; place < gone.size(); ++place) {
      all -= with_card[gone[place]];
      for (const std::uint8_t earlier : gone.first(place)) {
        all += with_pair(gone[place], earlier);
      }
    }
    return all;
  }

  alignas(16) std::array<ByCard, seats> with_card_{};
  alignas(16) std::array<std::array<ByCard, deck_size>, seats> with_pair_{};
  std::array<Sum, seats> all_{};
  std::array<Shared, seats> shared_{};  // By the seat that is not one of the two.
};

// Both are exact.
using CountingPool = HandPool<std::int16_t, std::int32_t>;
using WeighingPool = HandPool<std::uint64_t, __uint128_t>;

}  // namespace perflab::poker
