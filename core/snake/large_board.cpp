#include "snake/bind.hpp"

namespace perflab::snake {

const Routines& large_board_routines() {
  static const Routines routines =
      routines_of<LargeForm<usual_seats>, /*by_reference*/ true, /*shared_turn*/ true>();
  return routines;
}

}  // namespace perflab::snake
