#pragma once

#include <utility>

#include "cli/common/program.hpp"
#include "cli/tetris/arguments.hpp"

namespace perflab::cli {

Outcome run_percent(const TetrisArguments& arguments);
Outcome run_cover(const TetrisArguments& arguments);

Outcome run_path(const TetrisArguments& arguments);
Outcome run_setup(const TetrisArguments& arguments);
Outcome run_query(const TetrisArguments& arguments);

Outcome run_expand(const TetrisArguments& arguments);
Outcome run_hold(const TetrisArguments& arguments);
Outcome run_unhold(const TetrisArguments& arguments);

Outcome run_decode(const TetrisArguments& arguments);
Outcome run_encode(const TetrisArguments& arguments);

inline Outcome streamed(std::function<void(const Printer&)> stream, bool stopped = false) {
  return {.json = {},
          .text = {},
          .exit_code = stopped ? ExitCode::stopped : ExitCode::done,
          .stream = std::move(stream)};
}

// For work that was stopped before it had anything to show.
inline Outcome stopped_outcome(const std::string& text) {
  return {.json = {{"stopped", true}}, .text = text + "\n", .exit_code = ExitCode::stopped};
}

// Prints the object, with one more key at its end, whose list `print_items` fills.
inline void print_json_with_list(const nlohmann::ordered_json& object, const std::string& key,
                                 const std::function<void(const Printer&)>& print_items,
                                 const Printer& print) {
  print(json_up_to_value(object, key) + "[");

  std::string_view separator;
  print_items([&](std::string_view item) {
    print(std::exchange(separator, ","));
    print("\"");
    print(item);
    print("\"");
  });
  print("]}\n");
}

}  // namespace perflab::cli
