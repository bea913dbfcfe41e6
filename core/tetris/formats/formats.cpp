#include "tetris/formats/formats.hpp"

#include <fmt/format.h>

#include "common/error.hpp"
#include "common/files.hpp"
#include "common/text.hpp"
#include "tetris/formats/pictures.hpp"
#include "tetris/fumen/writer.hpp"

namespace perflab::tetris {
namespace {

// In the order of the formats.
constexpr std::array<std::string_view, 5> names{"TEXT", "JSON", "CSV", "FUMEN", "HTML"};
constexpr std::array<std::string_view, 5> endings{".TXT", ".JSON", ".CSV", ".FUMEN", ".HTML"};

// Nothing for the compact file.
std::optional<Format> format_of(const std::filesystem::path& path) {
  const std::string ending = squeeze(path.extension().string());
  const auto* const found = std::ranges::find(endings, ending);
  if (found != endings.end()) {
    return static_cast<Format>(found - endings.begin());
  }
  if (ending != ".SOLUTIONS") {
    throw InputError(fmt::format("{} must end in .solutions, .txt, .json, .csv, .fumen or .html",
                                 quote_path(path)));
  }
  return std::nullopt;
}

Figure figure_of(const Listing& listing, std::uint64_t number, const Shown& shown) {
  Figure figure{
      shown.picture, listing.puzzle().height, {fmt::format("{}. {}", number, shown.order())}};
  if (!shown.saves().empty()) {
    figure.captions.push_back(fmt::format("saves {}", shown.saves()));
  }
  if (shown.solution.queues != 0) {
    figure.captions.push_back(listing.coverage(shown.solution));
  }
  return figure;
}

}  // namespace

Format format_named(std::string_view name) {
  const auto* const found = std::ranges::find(names, squeeze(name));
  if (found == names.end()) {
    throw InputError(
        fmt::format("there is no format {}; choose text, json, csv, fumen or html", quote(name)));
  }
  return static_cast<Format>(found - names.begin());
}

void write(const Listing& listing, Format format, const Sink& sink) {
  switch (format) {
    case Format::text:
      return write_text(listing, false, sink);
    case Format::json:
      return write_json(listing, sink);
    case Format::csv:
      return write_csv(listing, sink);
    case Format::fumen:
      return write_fumen(listing, sink);
    case Format::html:
      return write_html(listing, sink);
  }
}

void write_text(const Listing& listing, bool in_color, const Sink& sink) {
  sink(describe(listing.puzzle().problem) + "\n");

  for (const Listing::Section& section : listing.sections()) {
    if (const std::string heading = listing.heading(section); !heading.empty()) {
      sink(fmt::format("\n{}\n", heading));
    }

    Gallery gallery(in_color);
    listing.for_each(*section.solutions, [&](std::uint64_t number, const Shown& shown) {
      sink(gallery.add(figure_of(listing, number, shown)));
    });
    sink(gallery.finish());
  }
  sink(fmt::format("\n{}\n", listing.summary()));
}

// No cell holds users' text, or a comma or a quote.
void write_csv(const Listing& listing, const Sink& sink) {
  sink("group,number,order,saves,queues,field,fumen,steps\n");

  for (const Listing::Section& section : listing.sections()) {
    listing.for_each(*section.solutions, [&](std::uint64_t number, const Shown& shown) {
      const std::uint32_t queues = shown.solution.queues;
      sink(fmt::format("{},{},{},{},{},{},{},{}\n", section.name, number, shown.order(),
                       shown.saves(), queues == 0 ? "" : std::to_string(queues),
                       shown.picture.to_text(), encode_fumen(std::array{shown.page()}),
                       encode_fumen(shown.steps(listing.puzzle()))));
    });
  }
}

// A line for each group, with a page for each solution. A long one is split, so that it can be
// read.
void write_fumen(const Listing& listing, const Sink& sink) {
  for (const Listing::Section& section : listing.sections()) {
    std::optional<FumenWriter> writer;
    const auto end_line = [&] {
      if (writer) {
        sink(writer->finish() + "\n");
      }
    };

    listing.for_each(*section.solutions, [&](std::uint64_t number, const Shown& shown) {
      if (number % most_fumen_pages == 1) {
        end_line();
        writer.emplace();
      }
      sink(writer->add(shown.page()));
    });
    end_line();
  }
}

void save(const Listing& listing, const std::filesystem::path& path) {
  const std::optional<Format> format = format_of(path);
  if (!format) {
    listing.set().save(path);
    return;
  }

  write_file(path, [&](std::FILE* file) {
    write(listing, *format, [file](std::string_view text) {
      static_cast<void>(std::fwrite(text.data(), 1, text.size(), file));
    });
  });
}

void check_can_save(const std::filesystem::path& path) {
  format_of(path);
  check_writable(path);
}

}  // namespace perflab::tetris
