// The options that solution-finder's flags turn into, where this program has none of its own.
#pragma once

#include "cli/common/options.hpp"
#include "cli/tetris/arguments.hpp"
#include "common/error.hpp"
#include "common/files.hpp"
#include "tetris/comment_options.hpp"

namespace perflab::cli {

// An option that takes yes or no.
inline CLI::Option* add_switch(CLI::App& command, const std::string& name,
                               const std::function<void(bool)>& set, const std::string& help = "") {
  const auto read = [name, set](const std::string& word) {
    try {
      set(tetris::parse_switch(word));
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", name, error.what()));
    }
  };
  return command.add_option_function<std::string>(name, read, help);
}

class FinderOptions {
 public:
  FinderOptions(CLI::App& command, TetrisArguments& arguments)
      : command_(command), arguments_(arguments) {
    hide(add_optional(command_, "--log-path", arguments.finder.log_path, ""));
    hide(add_optional(command_, "--default-pattern-file", arguments.finder.default_pattern_file,
                      ""));
    add("--field-path", [&arguments](const std::string& path) {
      read_text_file(path, tetris::longest_input_file);
      arguments.given.field = path;
      arguments.fields.push_back(path);
    });
    command.footer(command.get_footer() +
                   "\n\nsolution-finder's flags, such as -t, -fp and -H, work too.");
  }

  void for_percent() {
    add("--failed-count", [&arguments = arguments_](const std::string& count) {
      arguments.failing = count != "0";
      arguments.limit = count.starts_with('-') ? "all" : count;
    });
  }

  void for_path() {
    add_files();
    hide(add_optional(command_, "--key", arguments_.finder.key, ""));
    hide(add_optional(command_, "--max-layer", arguments_.finder.max_layer, ""));
    refuse("--cached-bit", "-cb", "the search has no such cache");
    refuse("--reserved", "-r",
           "no piece can be reserved a place; find the solutions, and then cover them", false);
    refuse("--specified-only", "-so", "minimal solutions are always for the pattern's own queues",
           true);
  }

  void for_setup() {
    add_files();
    add("--free", [&given = arguments_.given](const std::string& colors) {
      given.margin = tetris::color_letters(given.margin) + tetris::color_letters(colors);
    });
    hide(command_.add_flag("--most-pieces", arguments_.given.takes_most_pieces));
    refuse("--operate", "-op", "it only serves --exclude");
    add("--exclude", [](const std::string& kind) {
      if (squeeze(kind) != "NONE") {
        throw refusal("--exclude", "-e", "setups with holes cannot be left out");
      }
    });
  }

  void for_cover() {
    hide(add_optional(command_, "--output-base", arguments_.finder.output_base, ""));
    hide(add_switch(command_, "--with-mirror",
                    [&mirror = arguments_.mirror](bool on) { mirror = on; }));
  }

 private:
  static void hide(CLI::Option* option) { option->group(""); }

  static InputError refusal(std::string_view name, std::string_view brief,
                            std::string_view reason) {
    return InputError(
        fmt::format("cannot follow solution-finder's {} ({}): {}", name, brief, reason));
  }

  void add(const std::string& name, const std::function<void(const std::string&)>& take) {
    hide(command_.add_option_function<std::string>(name, take));
  }

  void add_files() {
    FinderArguments& finder = arguments_.finder;
    hide(add_optional(command_, "--output-base", finder.output_base, ""));
    hide(add_optional(command_, "--output-format", finder.format, ""));
    hide(add_switch(command_, "--split", [&finder](bool on) { finder.split = on; }));
  }

  // A switch may still be given the value that changes nothing.
  void refuse(const std::string& name, const char* brief, const char* reason,
              std::optional<bool> harmless = {}) {
    const auto take = [=](const std::vector<std::string>& words) {
      if (!harmless || tetris::parse_switch(words.back()) != *harmless) {
        throw refusal(name, brief, reason);
      }
    };
    hide(command_.add_option_function<std::vector<std::string>>(name, take));
  }

  CLI::App& command_;
  TetrisArguments& arguments_;
};

}  // namespace perflab::cli
