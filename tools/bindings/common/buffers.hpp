// Arrays come as plain buffers, so any version of NumPy will do.
#pragma once

#include <pybind11/pybind11.h>

#include <cstdint>
#include <span>
#include <type_traits>

#include "common/error.hpp"

namespace perflab::bindings {

// A contiguous array, which Python cannot free or resize while this lives. Unless the items are
// const, it must be writable.
template <class Item>
class Buffer {
 public:
  explicit Buffer(const pybind11::buffer& buffer) : info_(buffer.request(!std::is_const_v<Item>)) {
    const bool is_aligned = reinterpret_cast<std::uintptr_t>(info_.ptr) % alignof(Item) == 0;
    const bool is_contiguous = PyBuffer_IsContiguous(info_.view(), 'C') != 0;
    if (info_.itemsize != sizeof(Item) || !is_contiguous || (!is_aligned && info_.size > 0)) {
      throw InputError("an array must be contiguous and aligned, with items of the right size");
    }
  }

  std::span<Item> span() const {
    return {static_cast<Item*>(info_.ptr), static_cast<std::size_t>(info_.size)};
  }

 private:
  pybind11::buffer_info info_;
};

}  // namespace perflab::bindings
