// Pictures for a terminal.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tetris/picture.hpp"

namespace perflab::tetris {

// As 0xRRGGBB, for grey and for the pieces' letters.
std::uint32_t color_of(char cell);

struct Figure {
  Picture picture;
  int height = 0;
  std::vector<std::string> captions;  // In ASCII.
};

// Lays figures side by side. The texts that its calls return, joined, are the whole.
class Gallery {
 public:
  explicit Gallery(bool in_color) : in_color_(in_color) {}

  std::string add(Figure figure);
  std::string finish();

 private:
  std::size_t picture_width() const;
  std::size_t width_of(const Figure& figure) const;
  std::string line_of(const Figure& figure, int height, int line) const;

  bool in_color_;
  std::vector<Figure> waiting_;
};

}  // namespace perflab::tetris
