// Cards, and sets of them as 64-bit masks.
#pragma once

#include <bit>
#include <compare>
#include <cstdint>
#include <vector>

namespace perflab::poker {

// A card's face runs from 0, the deuce, to 12, the ace. "Rank" is kept for whole hands.
inline constexpr int face_count = 13;
inline constexpr int ace = face_count - 1;

// Clubs, diamonds, hearts and spades, in this order.
inline constexpr int suit_count = 4;
inline constexpr int deck_size = face_count * suit_count;

// A set of faces, with a bit for each.
using Faces = std::uint16_t;
inline constexpr Faces all_faces = (1U << face_count) - 1;

struct Card {
  int face = 0;
  int suit = 0;

  // From 0 for 2c and 1 for 2d, to 51 for As.
  static constexpr Card at(int index) { return {index / suit_count, index % suit_count}; }
  constexpr int index() const { return (suit_count * face) + suit; }

  constexpr auto operator<=>(const Card&) const = default;
};

// Each suit has 16 bits of the mask, so a card's bit is 16 * suit + face.
class CardSet {
 public:
  static constexpr int suit_width = 16;

  constexpr CardSet() = default;
  explicit constexpr CardSet(std::uint64_t mask) : mask_(mask) {}
  explicit constexpr CardSet(Card card)
      : mask_(std::uint64_t{1} << ((suit_width * card.suit) + card.face)) {}

  static constexpr CardSet deck() { return CardSet(all_faces * 0x0001'0001'0001'0001ULL); }

  static constexpr CardSet of_suit(int suit, Faces faces) {
    return CardSet(std::uint64_t{faces} << (suit_width * suit));
  }

  constexpr std::uint64_t mask() const { return mask_; }
  constexpr bool empty() const { return mask_ == 0; }
  constexpr int size() const { return std::popcount(mask_); }
  constexpr bool overlaps(CardSet other) const { return (mask_ & other.mask_) != 0; }

  constexpr Faces faces(int suit) const { return (mask_ >> (suit_width * suit)) & all_faces; }

  // The card with the lowest bit. The set must not be empty.
  constexpr Card first() const {
    const auto bit = static_cast<unsigned>(std::countr_zero(mask_));
    return {static_cast<int>(bit % suit_width), static_cast<int>(bit / suit_width)};
  }
  constexpr CardSet without_first() const { return CardSet(mask_ & (mask_ - 1)); }

  constexpr CardSet without(CardSet other) const { return CardSet(mask_ & ~other.mask_); }
  constexpr CardSet operator|(CardSet other) const { return CardSet(mask_ | other.mask_); }
  constexpr CardSet operator&(CardSet other) const { return CardSet(mask_ & other.mask_); }
  constexpr CardSet& operator|=(CardSet other) { return *this = *this | other; }

  constexpr auto operator<=>(const CardSet&) const = default;

  // From the highest card to the lowest.
  std::vector<Card> cards() const {
    std::vector<Card> listed;
    for (int index = deck_size - 1; index >= 0; --index) {
      if (overlaps(CardSet(Card::at(index)))) {
        listed.push_back(Card::at(index));
      }
    }
    return listed;
  }

 private:
  std::uint64_t mask_ = 0;
};

// The ways to choose `chosen` things of `all`.
constexpr std::uint64_t choose(int all, int chosen) {
  if (chosen > all) {
    return 0;
  }

  std::uint64_t ways = 1;
  for (int taken = 0; taken < chosen; ++taken) {
    ways = ways * (all - taken) / (taken + 1);
  }
  return ways;
}

}  // namespace perflab::poker
