// What every native program does alike: --version, --json, errors and exit codes.
#pragma once

#include <cstdint>
#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

namespace CLI {  // NOLINT(readability-identifier-naming): CLI11's own
class App;
}  // namespace CLI

namespace perflab::cli {

enum class ExitCode : std::uint8_t { done = 0, check_failed = 1, bad_input = 2, stopped = 3 };

// Takes output piece by piece. It throws InputError if it cannot pass it on.
using Printer = std::function<void(std::string_view)>;

// A command's result, once for programs and once for people.
struct Outcome {
  nlohmann::ordered_json json;
  std::string text;
  ExitCode exit_code = ExitCode::done;

  // Output that is too long to hold is printed by this, in place of both.
  std::function<void(const Printer&)> stream = {};
};

// The text of an object with one more key, cut off before that key's value, which is too long to
// hold as JSON. The object must not be empty.
std::string json_up_to_value(const nlohmann::ordered_json& object, std::string_view key);

class Program {
 public:
  // Adds --version and --json to `app`. Call it before adding commands.
  explicit Program(CLI::App& app);

  // The command's options must be added to the returned parser.
  CLI::App& add_command(const std::string& name, const std::string& description,
                        const std::string& examples, std::function<Outcome()> run);

  // The same within a group of commands, as `decode` is in `fumen decode`.
  CLI::App& add_group(const std::string& name, const std::string& description);
  CLI::App& add_command(CLI::App& group, const std::string& name, const std::string& description,
                        const std::string& examples, std::function<Outcome()> run);

  // Parses the arguments, runs the command, prints its outcome and returns the exit code.
  int run(int argc, char** argv);

  // Whether standard output is kept for the JSON object.
  bool prints_json() const { return json_; }

 private:
  int print(const Outcome& outcome) const;
  int refuse(const std::string& cause, ExitCode exit_code = ExitCode::bad_input) const;

  CLI::App& app_;
  std::function<Outcome()> chosen_;
  bool json_ = false;
};

}  // namespace perflab::cli
