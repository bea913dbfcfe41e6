#include "cli/common/program.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <csignal>
#include <cstdio>
#include <new>
#include <optional>
#include <span>
#include <sstream>
#include <string_view>
#include <vector>

#include "common/error.hpp"
#include "common/instruction_set.hpp"

namespace perflab::cli {
namespace {

constexpr const char* json_help = "Print one JSON object, and nothing else";

constexpr const char* cannot_print = "cannot write to standard output";

void print_part(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) {
    throw InputError(cannot_print);
  }
}

bool write_out(const std::string& text) {
  return std::fputs(text.c_str(), stdout) >= 0 && std::fflush(stdout) == 0;
}

std::string dump(const nlohmann::ordered_json& json) {
  return json.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + "\n";
}

// CLI11 takes "[a,b]" for two values, "{}" for none and "%%" for a separator. So while it parses,
// this stands at the end of every word that might look like one of those.
constexpr char shield = '\x1F';

std::string unshielded(std::string text) {
  std::erase(text, shield);
  return text;
}

void unshield_values(CLI::App& command) {
  for (CLI::Option* option : command.get_options()) {
    option->transform(unshielded);
  }
  for (CLI::App* subcommand : command.get_subcommands({})) {
    unshield_values(*subcommand);
  }
}

// The last comes first, as CLI11 takes them.
std::vector<std::string> shielded_words(int argc, char** argv) {
  std::vector<std::string> words;
  for (int place = argc - 1; place > 0; --place) {
    std::string& word = words.emplace_back(argv[place]);
    if (word.ends_with(']') || word.ends_with('}') || word.ends_with('%')) {
      word += shield;
    }
  }
  return words;
}

// Returns the help, if that is what the arguments ask for.
std::optional<std::string> parse(CLI::App& app, int argc, char** argv) {
  try {
    unshield_values(app);
    app.parse(shielded_words(argc, argv));
    return std::nullopt;
  } catch (const CLI::Success& request_for_help) {
    std::ostringstream help;
    app.exit(request_for_help, help);
    return help.str();
  }
}

Outcome version(const std::string& program) {
  const std::string_view instructions = name_of(instruction_set());
  return {.json = {{"program", program},
                   {"version", PERFLAB_VERSION},
                   {"instruction_set", instructions}},
          .text = fmt::format("{} {} ({})\n", program, PERFLAB_VERSION, instructions)};
}

}  // namespace

std::string json_up_to_value(const nlohmann::ordered_json& object, std::string_view key) {
  const std::string text = dump(object);
  return fmt::format(R"({},"{}":)", text.substr(0, text.rfind('}')), key);
}

Program::Program(CLI::App& app) : app_(app) {
  app.require_subcommand(0, 1);
  app.add_flag("--json", json_help);
  app.add_flag_callback(
      "--version", [this] { chosen_ = [this] { return version(app_.get_name()); }; },
      "Print the version and the instruction set in use");
}

CLI::App& Program::add_command(const std::string& name, const std::string& description,
                               const std::string& examples, std::function<Outcome()> run) {
  return add_command(app_, name, description, examples, std::move(run));
}

CLI::App& Program::add_group(const std::string& name, const std::string& description) {
  CLI::App& group = *app_.add_subcommand(name, description);
  group.require_subcommand(1);
  group.add_flag("--json", json_help);
  return group;
}

CLI::App& Program::add_command(CLI::App& group, const std::string& name,
                               const std::string& description, const std::string& examples,
                               std::function<Outcome()> run) {
  CLI::App& command = *group.add_subcommand(name, description);
  command.footer("Examples:\n" + examples);
  command.add_flag("--json", json_help);
  command.callback([this, action = std::move(run)] { chosen_ = action; });
  return command;
}

int Program::run(int argc, char** argv) {
  // Found before parsing, so that an error in the arguments is reported in JSON too.
  const auto is_json_flag = [](std::string_view argument) { return argument == "--json"; };
  json_ = std::ranges::any_of(std::span(argv, argc), is_json_flag);

  // A limit on the size of files then fails a write as a full disk does, and kills nothing.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));

  try {
    if (const std::optional<std::string> help = parse(app_, argc, argv)) {
      json_ = false;
      return print({.json = {}, .text = *help});
    }
    instruction_set();
    if (!chosen_) {
      return refuse(fmt::format("name a command; see {} --help", app_.get_name()));
    }
    return print(chosen_());
  } catch (const CLI::ParseError& error) {
    return refuse(fmt::format("{}; see --help", unshielded(error.what())));
  } catch (const InputError& error) {
    return refuse(error.what());
  } catch (const std::bad_alloc&) {
    return refuse("out of memory; free some, or choose smaller work", ExitCode::stopped);
  } catch (const std::exception& error) {
    return refuse(fmt::format("internal error: {}", error.what()), ExitCode::check_failed);
  }
}

int Program::print(const Outcome& outcome) const {
  if (outcome.stream) {
    outcome.stream(print_part);
  } else {
    print_part(json_ ? dump(outcome.json) : outcome.text);
  }

  if (std::fflush(stdout) != 0) {
    return refuse(cannot_print);
  }
  return static_cast<int>(outcome.exit_code);
}

int Program::refuse(const std::string& cause, ExitCode exit_code) const {
  // Some of CLI11's messages start with the program's name already.
  const std::string prefix = app_.get_name() + ": ";
  std::string line = cause.substr(cause.starts_with(prefix) ? prefix.size() : 0);
  std::ranges::replace(line, '\n', ' ');

  static_cast<void>(std::fputs(fmt::format("{}{}\n", prefix, line).c_str(), stderr));
  if (json_) {
    write_out(dump({{"error", line}}));
  }
  return static_cast<int>(exit_code);
}

}  // namespace perflab::cli
