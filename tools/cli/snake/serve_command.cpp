#include <fmt/format.h>

#include <csignal>
#include <cstdio>

#include "cli/common/terminal.hpp"
#include "cli/common/terminal_run.hpp"
#include "cli/snake/bot.hpp"
#include "cli/snake/commands.hpp"
#include "common/error.hpp"
#include "common/text.hpp"

namespace perflab::cli {
namespace {

constexpr int default_port = 8000;
constexpr std::uint64_t most_refusals_shown = 100;

// At once, so that a script which has asked for any free port can read which it is.
void announce(const std::string& host, int port, bool prints_json) {
  const bool is_ipv6 = host.find(':') != std::string::npos;
  const std::string url =
      is_ipv6 ? fmt::format("http://[{}]:{}", host, port) : fmt::format("http://{}:{}", host, port);
  const nlohmann::ordered_json json{{"url", url}, {"host", host}, {"port", port}};

  const std::string line =
      prints_json ? json.dump() + "\n" : fmt::format("Listening on {}. Ctrl-C stops it.\n", url);
  static_cast<void>(std::fputs(line.c_str(), stdout));
  static_cast<void>(std::fflush(stdout));
}

void check(const ServeArguments& arguments, snake::Effort effort) {
  if (arguments.port.value_or(0) < 0 || arguments.port.value_or(0) > 65535) {
    throw InputError("--port must be from 1 to 65535, or 0 for any that is free");
  }
  if (arguments.host.empty()) {
    throw InputError("--host is empty; give an address, such as 127.0.0.1");
  }
  if (arguments.margin_ms.value_or(0) < 0) {
    throw InputError("--margin-ms cannot be negative");
  }

  // Each game will set a time.
  effort.limits.time = std::chrono::seconds(1);
  effort.check();
}

}  // namespace

Outcome run_serve(const ServeArguments& arguments, bool prints_json) {
  const snake::Effort effort = arguments.search.effort();
  check(arguments, effort);

  // The server goes on when a client, or the reader of its output, has gone.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  const StopSignals signals;
  Bot bot(effort, arguments.margin_ms.value_or(snake::default_margin_ms), arguments.is_verbose);

  const auto acknowledge = [&](const HttpRequest& request) { return bot.acknowledge(request); };
  std::atomic<std::uint64_t> refusals = 0;
  const auto log_refusal = [&](int status, const std::string& reason) {
    const std::uint64_t earlier = arguments.is_verbose ? 0 : refusals++;
    if (earlier < most_refusals_shown) {
      show_warning(fmt::format("snake-bot: answered {}: {}", status, reason));
    } else if (earlier == most_refusals_shown) {
      show_warning("snake-bot: further refusals are shown only with --verbose");
    }
  };
  serve_http(
      {.host = arguments.host,
       .port = arguments.port.value_or(default_port),
       .max_body_bytes = snake::max_request_bytes,
       .routes = {{"GET", "/", [](const HttpRequest&) { return Bot::describe(); }},
                  {"POST", "/start", acknowledge},
                  {"POST", "/move", [&](const HttpRequest& request) { return bot.move(request); }},
                  {"POST", "/end", acknowledge}},
       .on_listening = [&](int port) { announce(arguments.host, port, prints_json); },
       .on_refusal = log_refusal,
       .should_stop = StopSignals::received});

  show_warning(fmt::format("Stopped after {}.", counted(bot.moves(), "move", "moves")));
  return {.json = {}, .text = {}, .exit_code = ExitCode::stopped, .stream = [](const Printer&) {}};
}

}  // namespace perflab::cli
