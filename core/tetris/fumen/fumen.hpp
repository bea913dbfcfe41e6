// Fumen v115, the text in which players share fields.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tetris/picture.hpp"

namespace perflab::tetris {

inline constexpr std::array<std::string_view, orientation_count> rotation_names{"spawn", "right",
                                                                                "reverse", "left"};

// A piece that a page shows on top of its field.
struct Operation {
  Piece piece = Piece::T;
  int orientation = 0;
  Point pivot;

  Point position() const { return pivot - shape_of(piece, orientation).pivot; }
  bool operator==(const Operation&) const = default;
};

struct Page {
  Picture field = {};
  std::optional<Operation> operation = {};
  std::string comment = {};  // In UTF-8.

  // The row under the floor.
  Row garbage = empty_row;

  // What leads to the next page: the piece locks and full rows go; then the garbage may rise, and
  // the field may be mirrored.
  bool locks = true;
  bool rises = false;
  bool mirrors = false;

  bool operator==(const Page&) const = default;
};

inline constexpr std::size_t most_fumen_pages = 100'000;

// Comments carry over from page to page, so a short fumen can stand for a great deal of text.
inline constexpr std::size_t most_fumen_comment_bytes = 1 << 25;

// Counts pages as they are read, and throws InputError once they pass either limit.
class PageBudget {
 public:
  void spend(const Page& page);

 private:
  std::size_t pages_ = 0;
  std::size_t comment_bytes_ = 0;
};

// Whether the text holds what looks like the start of a fumen, of any version.
bool holds_fumen(std::string_view text);

// Takes a fumen, or a link or other text that holds one. An ending such as #2:5, #2: or #:5 picks
// those pages, as in solution-finder. Throws InputError.
std::vector<Page> decode_fumen(std::string_view text);

// Throws InputError for a page that the format cannot hold.
std::string encode_fumen(std::span<const Page> pages);

// Throws InputError if the page's piece lies outside the field. The calls below rely on that.
void check_page(const Page& page);

// The page's field with its piece drawn in.
Picture with_operation(const Page& page);

// What the next page shows unless it says otherwise.
Page after(const Page& page);

}  // namespace perflab::tetris
