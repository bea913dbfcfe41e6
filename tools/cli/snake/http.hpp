// A small JSON server on cpp-httplib, which no other file includes.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace perflab::cli {

// Each takes a thread. Further ones wait.
inline constexpr int max_requests_at_once = 128;

struct HttpRequest {
  std::string body;

  // When its connection was accepted, which may be long before a thread takes it.
  std::chrono::steady_clock::time_point arrival;
};

struct Route {
  std::string method;
  std::string path;

  // Returns JSON. An InputError becomes status 400, with its message as the reason.
  std::function<std::string(const HttpRequest&)> answer;
};

struct HttpService {
  std::string host;

  // 0 takes any that is free.
  int port;
  std::size_t max_body_bytes;
  std::vector<Route> routes;

  std::function<void(int port)> on_listening;
  std::function<void(int status, const std::string& reason)> on_refusal;
  std::function<bool()> should_stop;
};

// Returns once it has been told to stop and has answered what it had begun. Throws InputError if it
// cannot listen.
void serve_http(const HttpService& service);

}  // namespace perflab::cli
