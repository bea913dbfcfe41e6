#include "cli/tetris/finder_files.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "cli/common/paths.hpp"
#include "common/error.hpp"
#include "common/files.hpp"
#include "common/text.hpp"
#include "tetris/formats/finder_csv.hpp"

namespace perflab::cli {
namespace {

using tetris::FinderKey;
using tetris::Sink;
using Content = std::function<void(const Sink&)>;

bool writes_csv(const FinderArguments& finder) {
  const std::string format = squeeze(finder.format.value_or("html"));
  if (format != "CSV" && format != "HTML" && format != "LINK") {
    throw InputError(fmt::format("solution-finder has no format {}; choose csv or html",
                                 quote(finder.format.value_or(""))));
  }
  return format == "CSV";
}

void prepare(const std::filesystem::path& path, const TetrisArguments& arguments) {
  for (const std::string& other : arguments.files_in_use()) {
    if (is_same_file(path, other)) {
      throw InputError(
          fmt::format("the output would overwrite {}; give it another name", quote_path(other)));
    }
  }

  std::error_code ignored;
  std::filesystem::create_directories(path.parent_path(), ignored);
  check_writable(path);
}

void write_to(const std::filesystem::path& path, const Content& content) {
  write_file(path, [&](std::FILE* file) {
    content([file](std::string_view text) {
      static_cast<void>(std::fwrite(text.data(), 1, text.size(), file));
    });
  });
}

// The base loses its own ending, and a folder gets the command's name.
std::string write_one(const TetrisArguments& arguments, std::string_view command,
                      std::string_view ending, const Content& content) {
  std::filesystem::path path = arguments.finder.output_base.value_or("");
  if (path == "-") {
    std::string text;
    content([&text](std::string_view more) { text += more; });
    return text;
  }

  path = path.has_filename() ? path.replace_extension() : path / command;
  path += ending;
  prepare(path, arguments);
  write_to(path, content);
  return fmt::format("Wrote {}\n", path.string());
}

}  // namespace

void check_finder_files(const TetrisArguments& arguments) {
  const FinderArguments& finder = arguments.finder;
  const bool is_csv = writes_csv(finder);
  const FinderKey key = tetris::finder_key_named(finder.key.value_or("none"));

  if (key != FinderKey::none && !is_csv) {
    throw InputError("--key is for CSV files; add --format csv");
  }
  if (finder.max_layer.value_or(1) < 1 || finder.max_layer.value_or(1) > 2) {
    throw InputError("--max-layer is 1 for all solutions, or 2 for the minimal ones as well");
  }
  if (!finder.output_base && (finder.key || finder.max_layer || finder.split)) {
    throw InputError("--key, --max-layer and --split are for the files of --output-base; add that");
  }
  if (finder.log_path) {
    prepare(*finder.log_path, arguments);
  }
  if (finder.output_base && finder.output_base != "-") {
    std::error_code ignored;
    std::filesystem::create_directories(std::filesystem::path(*finder.output_base).parent_path(),
                                        ignored);
    check_writable(*finder.output_base + "_");
  }
}

std::string write_finder_files(const tetris::SolutionSet& set, const TetrisArguments& arguments,
                               const RunControl& control) {
  const FinderArguments& finder = arguments.finder;
  if (!finder.output_base) {
    return "";
  }

  const bool is_csv = writes_csv(finder);
  const bool is_setup = set.puzzle->problem.aim == tetris::Aim::setup;
  const FinderKey key =
      is_setup ? FinderKey::setup : tetris::finder_key_named(finder.key.value_or("none"));
  const auto write = [&](const tetris::SolutionSet& some, const std::string& layer) {
    return write_one(arguments, is_setup ? "setup" : "path", layer + (is_csv ? ".csv" : ".html"),
                     [&](const Sink& sink) {
                       is_csv ? write_finder_csv(some, key, finder.split.value_or(false), control,
                                                 sink)
                              : write_html(tetris::Listing(some, {}), sink);
                     });
  };

  if (key != FinderKey::none) {
    return write(set, "");
  }
  const std::string written = write(set, "_unique");
  return finder.max_layer == 1 || finder.output_base == "-"
             ? written
             : written + write(undominated(set, control), "_minimal");
}

std::string write_finder_files(const tetris::Cover& cover, std::span<const tetris::Target> targets,
                               std::span<const std::size_t> listed,
                               const TetrisArguments& arguments) {
  if (!arguments.finder.output_base) {
    return "";
  }
  return write_one(arguments, "cover", ".csv",
                   [&](const Sink& sink) { write_finder_csv(cover, targets, listed, sink); });
}

Outcome logged(Outcome outcome, const TetrisArguments& arguments) {
  if (!arguments.finder.log_path || !outcome.stream) {
    return outcome;
  }

  outcome.stream = [stream = outcome.stream,
                    path = *arguments.finder.log_path](const Printer& print) {
    write_to(path, [&](const Sink& log) {
      stream([&](std::string_view text) {
        print(text);
        log(text);
      });
    });
  };
  return outcome;
}

}  // namespace perflab::cli
