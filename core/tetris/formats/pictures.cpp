#include "tetris/formats/pictures.hpp"

#include <fmt/format.h>

namespace perflab::tetris {
namespace {

constexpr std::size_t line_width = 80;
constexpr std::size_t gap = 3;

// A cell is two characters wide, which is about square.
std::string colored(char cell) {
  if (cell != cell::gray && !piece_named(cell)) {
    return fmt::format("\x1b[2m{} \x1b[0m", cell == cell::empty ? '.' : cell);
  }

  // The nearest of the 6 × 6 × 6 colours that every terminal has.
  const auto level = [rgb = color_of(cell)](int shift) {
    return std::max(0, static_cast<int>((rgb >> shift) & 0xFF) - 35) / 40;
  };
  const int color = 16 + (36 * level(16)) + (6 * level(8)) + level(0);
  return fmt::format("\x1b[30;48;5;{}m{} \x1b[0m", color, cell == cell::gray ? ' ' : cell);
}

}  // namespace

std::uint32_t color_of(char cell) {
  constexpr std::array<std::uint32_t, piece_count> colors{0xC77DDB, 0x4FD1E0, 0xF5A142, 0x6C8EF5,
                                                          0x6FD066, 0xF06B6B, 0xF2DA4E};
  const std::optional<Piece> piece = piece_named(cell);
  return piece ? colors.at(index_of(*piece)) : 0x8C8C8C;
}

std::string Gallery::add(Figure figure) {
  std::size_t used = width_of(figure);
  for (const Figure& earlier : waiting_) {
    used += width_of(earlier) + gap;
  }

  std::string text = used > line_width ? finish() : "";
  waiting_.push_back(std::move(figure));
  return text;
}

std::string Gallery::finish() {
  int height = 0;
  std::size_t captions = 0;
  for (const Figure& figure : waiting_) {
    height = std::max({height, figure.height, figure.picture.height()});
    captions = std::max(captions, figure.captions.size());
  }

  std::string text = waiting_.empty() ? "" : "\n";
  for (int line = 0; line < height + static_cast<int>(captions); ++line) {
    for (const Figure& figure : waiting_) {
      text += line_of(figure, height, line);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }

  waiting_.clear();
  return text;
}

std::size_t Gallery::picture_width() const { return in_color_ ? 2 * width : width; }

std::size_t Gallery::width_of(const Figure& figure) const {
  std::size_t widest = picture_width();
  for (const std::string& caption : figure.captions) {
    widest = std::max(widest, caption.size());
  }
  return widest;
}

std::string Gallery::line_of(const Figure& figure, int height, int line) const {
  const std::size_t room = width_of(figure) + gap;
  if (line >= height) {
    const auto caption = static_cast<std::size_t>(line - height);
    return fmt::format("{:{}}", caption < figure.captions.size() ? figure.captions[caption] : "",
                       room);
  }

  std::string text;
  for (const char cell : figure.picture.row(height - 1 - line)) {
    text += in_color_ ? colored(cell) : std::string(1, cell);
  }
  return text + std::string(room - picture_width(), ' ');
}

}  // namespace perflab::tetris
