#include "cli/tetris/page_json.hpp"

#include <fmt/format.h>

#include "common/error.hpp"
#include "common/text.hpp"

namespace perflab::cli {
namespace {

using Json = nlohmann::ordered_json;
using tetris::Page;

// An ordered object would search all its keys for each one that it reads.
using GivenJson = nlohmann::json;

constexpr int deepest_nesting = 8;
constexpr std::string_view advice_on_json = "give pages as fumen decode --json prints them";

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

int coordinate_of(const GivenJson& value) {
  if (!value.is_number_integer() || std::abs(value.get<double>()) > furthest_coordinate) {
    throw InputError("x and y must be whole numbers within the field");
  }
  return value.get<int>();
}

tetris::Operation operation_of(const GivenJson& json) {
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

tetris::Picture picture_of(const GivenJson& rows) {
  std::string text;
  for (const GivenJson& row : rows) {
    text += row.get<std::string>() + "\n";
  }
  return tetris::Picture::parse(text);
}

// What a page leaves out follows from the one before.
Page page_of(const GivenJson& json, Page page) {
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

// A pass that keeps nothing. The parser must not build the tree with a callback, as it then goes
// through a list again for each object that it adds.
void check_json_size(const std::string& text) {
  using Event = GivenJson::parse_event_t;

  // Each page and its operation, and the whole.
  std::size_t objects_left = (2 * tetris::most_fumen_pages) + 1;
  const auto check = [&](int depth, Event event, const GivenJson& /*value*/) {
    if ((event == Event::object_start || event == Event::array_start) && depth >= deepest_nesting) {
      throw InputError(
          fmt::format("the JSON is nested over {} deep; {}", deepest_nesting, advice_on_json));
    }
    if (event == Event::object_start && objects_left-- == 0) {
      throw InputError(fmt::format("the JSON has more objects than {} pages take; give fewer",
                                   with_commas(tetris::most_fumen_pages)));
    }
    return false;
  };
  [[maybe_unused]] const GivenJson nothing = GivenJson::parse(text, check);
}

std::string json_refusal(const GivenJson::exception& error) {
  const std::string_view cause = error.what();
  return fmt::format("{}; {}", quote(cause.substr(cause.find("] ") + 2), 120), advice_on_json);
}

GivenJson listed_pages(const std::string& text) {
  try {
    check_json_size(text);
    GivenJson json = GivenJson::parse(text);
    return std::move(json.is_array() ? json : json.at("pages"));
  } catch (const GivenJson::exception& error) {
    throw InputError(json_refusal(error));
  }
}

}  // namespace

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

std::vector<Page> pages_in_json(const std::string& text) {
  std::vector<Page> pages;
  tetris::PageBudget budget;
  for (const GivenJson& json : listed_pages(text)) {
    const std::size_t number = pages.size() + 1;
    try {
      pages.push_back(page_of(json, pages.empty() ? Page() : after(pages.back())));
      check_page(pages.back());
    } catch (const GivenJson::exception& error) {
      throw InputError(fmt::format("page {}: {}", number, json_refusal(error)));
    } catch (const InputError& error) {
      throw InputError(fmt::format("page {}: {}", number, error.what()));
    }
    budget.spend(pages.back());
  }
  return pages;
}

}  // namespace perflab::cli
