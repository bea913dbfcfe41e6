// fumen decode and fumen encode. What the one prints as JSON, the other reads.
#include <fmt/format.h>

#include "cli/tetris/commands.hpp"
#include "common/error.hpp"
#include "common/text.hpp"
#include "tetris/formats/pictures.hpp"

namespace perflab::cli {
namespace {

using Json = nlohmann::ordered_json;
using tetris::Page;

// Further than any field reaches, and small enough to compute with.
constexpr int furthest_coordinate = 1000;

Json operation_json(const std::optional<tetris::Operation>& operation) {
  if (!operation) {
    return nullptr;
  }
  return {{"type", std::string(1, letter_of(operation->piece))},
          {"rotation", tetris::rotation_names.at(operation->orientation)},
          {"x", operation->pivot.x},
          {"y", operation->pivot.y}};
}

Json pages_json(const std::vector<Page>& pages) {
  Json listed = Json::array();
  for (const Page& page : pages) {
    listed.push_back({{"field", page.field.to_rows()},
                      {"comment", page.comment},
                      {"operation", operation_json(page.operation)},
                      {"garbage", std::string(page.garbage.begin(), page.garbage.end())},
                      {"lock", page.locks},
                      {"rise", page.rises},
                      {"mirror", page.mirrors}});
  }
  return listed;
}

int coordinate_of(const Json& value) {
  if (!value.is_number_integer() || std::abs(value.get<double>()) > furthest_coordinate) {
    throw InputError("x and y must be whole numbers within the field");
  }
  return value.get<int>();
}

tetris::Operation operation_of(const Json& json) {
  const std::string type = squeeze(json.at("type").get<std::string>());
  const std::optional<tetris::Piece> piece =
      type.size() == 1 ? tetris::piece_named(type[0]) : std::nullopt;
  const std::string rotation = squeeze(json.value("rotation", "spawn"));
  const auto* const name = std::ranges::find(tetris::rotation_names, rotation, squeeze);
  if (!piece || name == tetris::rotation_names.end()) {
    throw InputError("an operation takes a piece as its type, and spawn, right, reverse or left");
  }

  return {*piece,
          static_cast<int>(name - tetris::rotation_names.begin()),
          {coordinate_of(json.at("x")), coordinate_of(json.at("y"))}};
}

tetris::Picture picture_of(const Json& rows) {
  std::string text;
  for (const Json& row : rows) {
    text += row.get<std::string>() + "\n";
  }
  return tetris::Picture::parse(text);
}

// What a page leaves out follows from the one before.
Page page_of(const Json& json, Page page) {
  if (!json.is_object()) {
    throw InputError("it must be an object");
  }

  for (const auto& [key, value] : json.items()) {
    if (key == "field") {
      page.field = picture_of(value);
    } else if (key == "comment") {
      page.comment = value.get<std::string>();
    } else if (key == "operation") {
      page.operation = value.is_null() ? std::nullopt : std::optional(operation_of(value));
    } else if (key == "garbage") {
      page.garbage = picture_of(value).row(0);
    } else if (key != "lock" && key != "rise" && key != "mirror") {
      throw InputError(fmt::format("{} is no key of a page; see fumen decode --json", quote(key)));
    }
  }

  page.locks = json.value("lock", true);
  page.rises = json.value("rise", false);
  page.mirrors = json.value("mirror", false);
  return page;
}

std::vector<Page> pages_in_json(const std::string& text) {
  std::vector<Page> pages;
  try {
    const auto is_shallow = [](int depth, Json::parse_event_t, const Json&) {
      return depth < 8 ? true : throw InputError("the JSON is nested too deeply");
    };
    const Json json = Json::parse(text, is_shallow);

    for (const Json& page : json.is_array() ? json : json.at("pages")) {
      pages.push_back(page_of(page, pages.empty() ? Page() : after(pages.back())));
      check_page(pages.back());
      if (pages.size() > tetris::most_fumen_pages) {
        throw InputError(fmt::format("a fumen has at most {} pages", tetris::most_fumen_pages));
      }
    }
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    throw InputError(fmt::format("page {}: {}; give pages as fumen decode --json prints them",
                                 pages.size() + 1, quote(cause.substr(cause.find("] ") + 2), 120)));
  } catch (const InputError& error) {
    throw InputError(fmt::format("page {}: {}", pages.size() + 1, error.what()));
  }
  return pages;
}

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
  const std::vector<Page> pages = tetris::decode_fumen(read_source(arguments.source));

  std::string text;
  for (std::size_t index = 0; index < pages.size(); ++index) {
    text += index == 0 ? "" : "\n";
    text += page_text(pages[index], index + 1);
  }
  return {.json = {{"pages", pages_json(pages)}}, .text = text};
}

Outcome run_encode(const TetrisArguments& arguments) {
  std::vector<Page> pages;
  for (const std::string& field :
       arguments.fields.empty() ? std::vector<std::string>{"-"} : arguments.fields) {
    std::ranges::move(pages_in(read_source(field)), std::back_inserter(pages));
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
