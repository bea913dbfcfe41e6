#include "snake/bind.hpp"

namespace perflab::snake {

const Routines& crowd_routines() {
  static const Routines routines =
      routines_of<LargeForm<max_snakes>, /*by_reference*/ true, /*shared_turn*/ true>();
  return routines;
}

}  // namespace perflab::snake
