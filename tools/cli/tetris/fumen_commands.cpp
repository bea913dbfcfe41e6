// fumen decode and fumen encode.
#include <fmt/format.h>

#include "cli/tetris/commands.hpp"
#include "cli/tetris/page_json.hpp"
#include "common/error.hpp"
#include "common/text.hpp"
#include "tetris/formats/pictures.hpp"

namespace perflab::cli {
namespace {

using tetris::Page;

std::vector<Page> pages_in(const std::string& text) {
  const std::size_t start = text.find_first_not_of(" \t\r\n");
  const bool is_json = start != std::string::npos && (text[start] == '{' || text[start] == '[');
  if (is_json) {
    return pages_in_json(text);
  }

  std::vector<Page> pages;
  for (const tetris::FieldText& field : tetris::parse_fields(text)) {
    pages.insert(pages.end(), field.pages.begin(), field.pages.end());
  }
  return pages;
}

std::string page_text(const Page& page, std::size_t number) {
  std::string text = fmt::format("Page {}", number);
  if (!page.comment.empty()) {
    text += ": " + quote(page.comment, page.comment.size());
  }
  if (page.operation) {
    const auto [piece, orientation, pivot] = *page.operation;
    text += fmt::format("\n{} {} at x={}, y={}", letter_of(piece),
                        tetris::rotation_names.at(orientation), pivot.x, pivot.y);
  }

  tetris::Gallery gallery(takes_color(stdout));
  text += gallery.add({with_operation(page), 1, {}});
  return text + gallery.finish();
}

}  // namespace

Outcome run_decode(const TetrisArguments& arguments) {
  const std::vector<Page> pages =
      tetris::decode_fumen(tetris::without_comments(read_source(arguments.source)));

  std::string text;
  for (std::size_t index = 0; index < pages.size(); ++index) {
    text += index == 0 ? "" : "\n";
    text += page_text(pages[index], index + 1);
  }
  return {.json = {{"pages", pages_json(pages)}}, .text = text};
}

Outcome run_encode(const TetrisArguments& arguments) {
  const std::vector<std::string> sources =
      arguments.fields.empty() ? std::vector<std::string>{"-"} : arguments.fields;

  std::vector<Page> pages;
  tetris::PageBudget budget;
  for (const std::string& source : sources) {
    for (Page& page : pages_in(read_source(source))) {
      budget.spend(page);
      pages.push_back(std::move(page));
    }
  }

  if (arguments.comments.size() > pages.size()) {
    throw InputError(fmt::format("there are {} comments for {}", arguments.comments.size(),
                                 counted(pages.size(), "page", "pages")));
  }
  for (std::size_t index = 0; index < arguments.comments.size(); ++index) {
    pages[index].comment = arguments.comments[index];
  }

  const std::string fumen = encode_fumen(pages);
  return {.json = {{"fumen", fumen}, {"pages", pages_json(tetris::decode_fumen(fumen))}},
          .text = fumen + "\n"};
}

}  // namespace perflab::cli
