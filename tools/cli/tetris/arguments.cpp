#include "cli/tetris/arguments.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/error.hpp"
#include "common/files.hpp"
#include "common/quantities.hpp"
#include "common/text.hpp"
#include "tetris/comment_options.hpp"

namespace perflab::cli {

std::vector<std::string> TetrisArguments::files_in_use() const {
  std::vector<std::string> files{checkpoint.value_or(""),
                                 source,
                                 given.field,
                                 pattern_file.value_or(""),
                                 given.kicks.value_or(""),
                                 finder.default_pattern_file.value_or("")};
  files.insert(files.end(), fields.begin(), fields.end());
  std::erase(files, "");
  return files;
}

std::optional<std::string> TetrisArguments::pattern() const {
  std::vector<std::string> parts = patterns;
  if (pattern_file) {
    parts.push_back(*pattern_file == "-"
                        ? read_source("-")
                        : read_text_file(*pattern_file, tetris::longest_input_file));
  }
  if (parts.empty()) {
    return std::nullopt;
  }
  return fmt::format("{}", fmt::join(parts, "\n"));
}

tetris::Request TetrisArguments::request() const {
  tetris::Request whole = given;
  whole.field = given.field == "-" ? read_source("-") : given.field;
  whole.page = page.value_or(1);
  whole.pattern = pattern();
  if (finder.default_pattern_file) {
    whole.default_pattern =
        read_text_file(*finder.default_pattern_file, tetris::longest_input_file);
  }
  if (given.kicks) {
    whole.kicks = tetris::kicks_named(*given.kicks);
  }
  if (hold || no_hold) {
    whole.hold = hold && tetris::parse_switch(*hold);
  }
  return whole;
}

tetris::Format TetrisArguments::output_format() const {
  const tetris::Format usual = json ? tetris::Format::json : tetris::Format::text;
  const tetris::Format chosen = format ? tetris::format_named(*format) : usual;
  if (json && chosen != usual) {
    throw InputError("--json and --format ask for two outputs; give one of them");
  }
  return chosen;
}

std::optional<std::uint64_t> TetrisArguments::given_limit() const {
  if (!limit) {
    return std::nullopt;
  }
  return squeeze(*limit) == "ALL" ? no_limit : parse_count(*limit, "--limit");
}

std::uint64_t TetrisArguments::list_limit(std::uint64_t for_people) const {
  const bool is_text = output_format() == tetris::Format::text;
  const std::uint64_t most = given_limit().value_or(is_text ? for_people : no_limit);
  return count_only ? 0 : most;
}

std::string read_source(const std::string& source) {
  if (source != "-") {
    return tetris::text_or_file(source);
  }

  std::string text = read_standard_input(tetris::longest_input_file);
  if (squeeze(text).empty()) {
    throw InputError("standard input is empty");
  }
  return text;
}

}  // namespace perflab::cli
