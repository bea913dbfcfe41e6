// What the command line says, and the parts of it that several commands read alike.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "cli/common/terminal.hpp"
#include "cli/common/terminal_run.hpp"
#include "tetris/formats/formats.hpp"
#include "tetris/request.hpp"

namespace perflab::cli {

// The flags that this program has only because solution-finder does.
struct FinderArguments {
  std::optional<std::string> output_base;
  std::optional<std::string> format;
  std::optional<std::string> key;
  std::optional<bool> split;
  std::optional<int> max_layer;
  std::optional<std::string> log_path;

  // For when neither a flag nor the fumen's comment has a pattern.
  std::optional<std::string> default_pattern_file;
};

struct TetrisArguments {
  // Without its pattern, its page and its hold, which request() fills in.
  tetris::Request given;
  std::optional<int> page;
  std::vector<std::string> patterns;
  std::optional<std::string> pattern_file;
  std::optional<std::string> hold;
  bool no_hold = false;

  int threads = all_cores;
  std::optional<std::string> time_limit;
  std::optional<std::string> checkpoint;

  bool json = false;
  std::optional<std::string> format;
  std::vector<std::string> outs;
  std::optional<std::string> limit;
  std::optional<std::string> group;
  bool count_only = false;
  bool failing = false;
  std::optional<int> tree_depth;

  bool minimal = false;
  bool approximate = false;
  bool coverage = false;

  std::vector<std::string> fields;
  std::vector<std::string> comments;
  std::string source;  // A file to query or to encode, or a fumen to decode.
  bool mirror = false;
  bool with_save = false;

  tetris::CoverRequest cover;
  std::string sort = "input";
  bool accumulates = false;

  FinderArguments finder;

  // Those that no output may replace.
  std::vector<std::string> files_in_use() const;

  // A log gets what the terminal does, and is no place for colours.
  bool in_color() const { return !finder.log_path && takes_color(stdout); }

  // All these throw InputError.
  std::optional<std::string> pattern() const;
  tetris::Request request() const;
  RunControl control() const { return control_from_flags(threads, time_limit, checkpoint); }
  tetris::Format output_format() const;
  std::optional<std::uint64_t> given_limit() const;

  // How many entries a list may have. Unless told, people get a few, and programs all.
  std::uint64_t list_limit(std::uint64_t for_people) const;
};

inline constexpr std::uint64_t no_limit = std::numeric_limits<std::uint64_t>::max();

// The text of a file, or of standard input for "-". Any other word is the text itself.
std::string read_source(const std::string& source);

}  // namespace perflab::cli
