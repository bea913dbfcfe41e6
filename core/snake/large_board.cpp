#include "snake/bind.hpp"

namespace perflab::snake {

const Routines& large_board_routines() {
  using Bits = Words<10>;
  static_assert(Bits::capacity > max_side * max_side);
  static_assert(std::tuple_size_v<Trail> > (max_side * max_side) + max_depth);

  static const Routines routines =
      routines_of<Form<Bits, TrailBody, /*head_index*/ true, /*move_table*/ true, /*duel*/ false>,
                  /*by_reference*/ true, /*shared_turn*/ true>();
  return routines;
}

}  // namespace perflab::snake
