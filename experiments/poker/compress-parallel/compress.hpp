#pragma once

#include "../flush-table/flush.hpp"

namespace perflab::poker {

// For eight faces, which need three steps:
//
//   .h.g .f.e .d.c .b.a
//   ..hg ..fe ..dc ..ba
//   .... hgfe .... dcba
//   .... .... hgfe dcba
inline Faces compress_in_parallel(Spread faces) {
  const Spread twos = (faces | (faces >> 1)) & 0x3333'3333;
  const Spread fours = (twos | (twos >> 2)) & 0x0F0F'0F0F;
  const Spread eights = (fours | (fours >> 4)) & 0x00FF'00FF;
  return static_cast<Faces>(eights | (eights >> 8));
}

}  // namespace perflab::poker
