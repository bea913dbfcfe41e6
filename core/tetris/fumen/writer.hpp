#pragma once

#include <string>

#include "tetris/fumen/layout.hpp"

namespace perflab::tetris {

// Writes a fumen a page at a time. The texts that its calls return, joined, are the fumen.
class FumenWriter {
 public:
  std::string add(const Page& page);

  // A fumen without pages gets an empty one.
  std::string finish();

 private:
  std::string end_repeats();
  std::string with_breaks(const std::string& data);

  Page expected_;  // What the next page shows unless it says otherwise.
  bool is_first_ = true;
  std::size_t written_ = 0;

  // Pages with an unchanged field wait here, since their number comes before them.
  int repeats_ = 0;
  std::string repeated_;
};

}  // namespace perflab::tetris
