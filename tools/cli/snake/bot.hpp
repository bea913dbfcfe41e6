// The answers of the Battlesnake API. A request holds all that a move needs, so no game is kept.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <set>
#include <string>

#include "cli/snake/core_share.hpp"
#include "cli/snake/http.hpp"
#include "snake/request.hpp"

namespace perflab::cli {

// All functions may be called on several threads at once, and throw InputError for a bad request.
class Bot {
 public:
  // Each search has the limits of `effort`, and also that of its game.
  Bot(const snake::Effort& effort, int margin_ms, bool is_verbose);

  static std::string describe();
  std::string acknowledge(const HttpRequest& http);
  std::string move(const HttpRequest& http);

  std::uint64_t moves() const { return moves_; }

 private:
  snake::Request read(const HttpRequest& http);
  snake::Decision search(const snake::Request& request, Deadline deadline);

  snake::Engine engine_ = snake::shipped_engine();
  snake::Effort effort_;
  int margin_ms_;
  bool is_verbose_;
  std::atomic<std::uint64_t> moves_ = 0;
  CoreShare cores_{Threads(all_cores).count()};

  std::mutex mutex_;
  std::set<std::string> shown_warnings_;
};

}  // namespace perflab::cli
