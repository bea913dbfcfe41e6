#include "cli/tetris/arguments.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/common/quantities.hpp"
#include "common/error.hpp"
#include "common/files.hpp"
#include "common/text.hpp"

namespace perflab::cli {

std::optional<std::string> TetrisArguments::pattern() const {
  std::vector<std::string> parts = patterns;
  if (pattern_file) {
    parts.push_back(read_text_file(*pattern_file, tetris::longest_input_file));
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
  whole.hold = !no_hold;
  return whole;
}

tetris::Format TetrisArguments::output_format() const {
  const tetris::Format usual = json ? tetris::Format::json : tetris::Format::text;
  const tetris::Format chosen = format ? tetris::format_named(*format) : usual;
  if (json && chosen != usual) {
    throw InputError("--json and --format ask for two outputs; write one of them with --out");
  }
  return chosen;
}

std::uint64_t TetrisArguments::list_limit(std::uint64_t for_people) const {
  if (count_only) {
    return 0;
  }
  if (limit) {
    return squeeze(*limit) == "ALL" ? no_limit : parse_count(*limit, "--limit");
  }
  return output_format() == tetris::Format::text ? for_people : no_limit;
}

Watched::Watched(const TetrisArguments& arguments) : effort_{.threads = arguments.threads} {
  if (arguments.time_limit) {
    effort_.time_limit = parse_seconds(*arguments.time_limit, "--time-limit");
  }
  if (arguments.checkpoint && arguments.checkpoint->empty()) {
    throw InputError("--checkpoint needs the name of a file");
  }
  effort_.checkpoint = arguments.checkpoint;

  effort_.should_stop = StopSignals::received;
  effort_.on_progress = [this](double share, std::string_view what) {
    line_.show_share(share, what);
  };
  effort_.on_warning = [](const std::string& cause) { show_warning("tetris-pc: " + cause); };
}

tetris::Effort Watched::effort() {
  tetris::Effort rest = effort_;
  if (rest.time_limit) {
    *rest.time_limit -= line_.seconds();
  }
  return rest;
}

std::string read_source(const std::string& source) {
  return source == "-" ? read_text_file("/dev/stdin", tetris::longest_input_file)
                       : tetris::text_or_file(source);
}

}  // namespace perflab::cli
