#include <fmt/format.h>

#include <cctype>
#include <charconv>

#include "common/error.hpp"
#include "common/text.hpp"
#include "tetris/fumen/escapes.hpp"
#include "tetris/fumen/layout.hpp"
#include "tetris/lines.hpp"

namespace perflab::tetris {
namespace fumen {
namespace {

constexpr std::size_t version_size = 3;

// Where the first "115@", or another version's mark, starts.
std::size_t find_version(std::string_view text) {
  const auto is_digit = [](unsigned char character) { return std::isdigit(character) != 0; };

  for (std::size_t at = text.find('@', version_size + 1); at != std::string_view::npos;
       at = text.find('@', at + 1)) {
    const std::size_t start = at - version_size;
    const bool has_letter =
        std::string_view("vmdVMD").find(text[start - 1]) != std::string_view::npos;
    if (has_letter && std::ranges::all_of(text.substr(start, version_size), is_digit)) {
      return start;
    }
  }
  return std::string_view::npos;
}

// The digits alone.
std::string data_in(std::string_view link) {
  const std::string text = decode_link(link);
  const std::size_t start = find_version(text);
  if (start == std::string::npos) {
    throw InputError(fmt::format("{} holds no fumen; one starts with v115@", quote(link)));
  }
  if (const std::string version = text.substr(start, version_size); version != "115") {
    throw InputError(fmt::format(
        "the fumen has version {}, and only 115 is read; save it again in an editor", version));
  }

  std::string data = text.substr(start + version_size + 1);
  data.resize(std::min(data.find_first_of("&#"), data.size()));
  std::erase_if(data, [](unsigned char byte) { return byte == '?' || std::isspace(byte) != 0; });

  if (find_version(data) != std::string::npos) {
    throw InputError("the text holds several fumens; give one at a time");
  }
  if (const std::size_t stranger = data.find_first_not_of(digits); stranger != std::string::npos) {
    throw InputError(fmt::format("the fumen has {}, which is none of its digits; copy it again",
                                 quote(first_character(std::string_view(data).substr(stranger)))));
  }
  return data;
}

// What stands after the fumen's #, if that is a range of pages and not some anchor of a link.
std::optional<std::string> range_in(std::string_view link) {
  const std::string text = decode_link(link);
  const std::size_t hash = text.find('#', find_version(text));
  const std::string range = hash == std::string::npos ? "" : squeeze(text.substr(hash + 1));

  const bool is_range =
      !range.empty() && range.find_first_not_of("0123456789:-") == std::string::npos;
  return is_range ? std::optional(range) : std::nullopt;
}

std::vector<Page> pages_in_range(const std::vector<Page>& pages, std::string_view range) {
  const auto number_in = [](std::string_view word, std::ptrdiff_t usual) {
    const bool is_read = std::from_chars(word.begin(), word.end(), usual) ==
                         std::from_chars_result{word.end(), std::errc()};
    return is_read || word.empty() ? usual : 0;
  };

  const std::size_t colon = std::min(range.find(':'), range.size());
  const std::ptrdiff_t first = number_in(range.substr(0, colon), 1);
  std::ptrdiff_t last = number_in(range.substr(std::min(colon + 1, range.size())), -1);
  last = last == -1 ? std::ssize(pages) : last;

  if (first < 1 || last < first || last > std::ssize(pages)) {
    throw InputError(fmt::format("the fumen has no pages {}; choose within #1:{}",
                                 quote(fmt::format("#{}", range)), pages.size()));
  }
  return {pages.begin() + first - 1, pages.begin() + last};
}

class Reader {
 public:
  explicit Reader(std::string_view data) : data_(data) {}

  std::vector<Page> read_pages() {
    PageBudget budget;
    do {
      pages_.push_back(read_page(pages_.empty() ? Page() : after(pages_.back())));
      budget.spend(pages_.back());
    } while (!data_.empty());
    return std::move(pages_);
  }

 private:
  Page read_page(Page page) {
    if (repeats_ > 0) {
      --repeats_;
    } else {
      set_grid(page, read_grid(grid_of(page)));
    }

    const Action action{read_number(3)};
    action.apply_to(page);
    if (action.has_comment()) {
      page.comment = read_comment();
    }
    return page;
  }

  Grid read_grid(Grid grid) {
    for (int place = 0; place < grid_size;) {
      const int run = read_number(2);
      const int end = place + (run % grid_size) + 1;
      if (end > grid_size) {
        refuse("has more cells than a field");
      }

      for (; place < end; ++place) {
        grid.at(place) += (run / grid_size) - no_change;
        if (grid.at(place) < 0 || grid.at(place) >= std::ssize(cell_codes)) {
          refuse("has a cell of no colour");
        }
      }
      repeats_ = run == unchanged_field ? read_number(1) : 0;
    }
    return grid;
  }

  std::string read_comment() {
    const auto length = static_cast<std::size_t>(read_number(2));

    std::string escaped;
    while (escaped.size() < length) {
      int group = read_number(5);
      for (int character = 0; character < 4; ++character) {
        escaped += static_cast<char>(' ' + (group % comment_base));
        group /= comment_base;
      }
    }
    return unescape(escaped.substr(0, length));
  }

  int read_number(std::size_t size) {
    if (data_.size() < size) {
      refuse("is cut short");
    }

    int number = 0;
    for (std::size_t index = 0; index < size; ++index) {
      number |= static_cast<int>(digits.find(data_[index])) << (6 * index);
    }
    data_.remove_prefix(size);
    return number;
  }

  [[noreturn]] void refuse(std::string_view fault) const {
    throw InputError(
        fmt::format("page {} of the fumen {}; copy it again, whole", pages_.size() + 1, fault));
  }

  std::string_view data_;
  std::vector<Page> pages_;
  int repeats_ = 0;  // The coming pages that store no field.
};

}  // namespace
}  // namespace fumen

void PageBudget::spend(const Page& page) {
  if (++pages_ > most_fumen_pages) {
    throw InputError(fmt::format("there are over {} pages; give fewer at a time",
                                 with_commas(most_fumen_pages)));
  }

  comment_bytes_ += page.comment.size();
  if (comment_bytes_ > most_fumen_comment_bytes) {
    throw InputError(fmt::format("the pages show over {} MiB of comments; give fewer at a time",
                                 most_fumen_comment_bytes >> 20));
  }
}

bool holds_fumen(std::string_view text) {
  return fumen::find_version(fumen::decode_link(text)) != std::string::npos;
}

std::vector<Page> decode_fumen(std::string_view text) {
  const std::string data = fumen::data_in(text);
  std::vector<Page> pages = fumen::Reader(data).read_pages();
  if (const std::optional<std::string> range = fumen::range_in(text)) {
    pages = fumen::pages_in_range(pages, *range);
  }
  return pages;
}

}  // namespace perflab::tetris
