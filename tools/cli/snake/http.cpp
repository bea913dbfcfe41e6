#include "cli/snake/http.hpp"

#include <fmt/format.h>
#include <httplib.h>
#include <sys/socket.h>

#include <algorithm>
#include <future>
#include <nlohmann/json.hpp>

#include "common/error.hpp"
#include "common/text.hpp"

namespace perflab::cli {
namespace {

using Clock = std::chrono::steady_clock;
using Handled = httplib::Server::HandlerResponse;

// A client that is cut off while it sends may never see the reason. So a body that is too long is
// still read, and dropped, up to this many times the limit.
constexpr std::size_t patience_with_long_bodies = 64;

// The library matches a path with std::regex, which recurses for each character.
constexpr std::size_t longest_matched_path = 100;

constexpr std::chrono::seconds longest_upload{5};

// Of the connection that this thread is serving.
thread_local Clock::time_point arrival;

class ArrivalQueue : public httplib::TaskQueue {
 public:
  // Older versions of the library return nothing.
  using Taken = decltype(std::declval<httplib::ThreadPool>().enqueue({}));

  Taken enqueue(std::function<void()> serve) override {
    return pool_.enqueue([now = Clock::now(), serve = std::move(serve)] {
      arrival = now;
      serve();
    });
  }

  void shutdown() override { pool_.shutdown(); }

 private:
  httplib::ThreadPool pool_{max_requests_at_once};
};

struct Refusal {
  int status;
  std::string reason;
};

class Router {
 public:
  explicit Router(const HttpService& service) : service_(service) {}

  void attach_to(httplib::Server& server) const {
    // Only a POST's body is ever read, so no other request can take memory with one.
    server.set_pre_routing_handler([this](const auto& request, auto& response) {
      if (request.method == "POST" && request.path.size() <= longest_matched_path) {
        return Handled::Unhandled;
      }
      respond(request, response, nullptr);
      return Handled::Handled;
    });
    server.Post("[\\s\\S]*", [this](const httplib::Request& request, httplib::Response& response,
                                    const httplib::ContentReader& reader) {
      respond(request, response, &reader);
    });

    // For what the library refuses by itself.
    const httplib::Server::Handler explain = [this](const auto& /*request*/, auto& response) {
      if (response.body.empty()) {
        refuse(response, {response.status, "this is not an HTTP request that the server can read"});
      }
    };
    server.set_error_handler(explain);
  }

 private:
  void respond(const httplib::Request& request, httplib::Response& response,
               const httplib::ContentReader* reader) const {
    try {
      const HttpRequest read{reader != nullptr ? read_body(request, *reader) : "", arrival};
      response.set_content(route_for(request).answer(read), "application/json");
      response.status = 200;
    } catch (const Refusal& refusal) {
      refuse(response, refusal);
    } catch (const InputError& error) {
      refuse(response, {400, error.what()});
    } catch (const std::exception& error) {
      refuse(response, {500, fmt::format("internal error: {}", error.what())});
    }
  }

  const Route& route_for(const httplib::Request& request) const {
    const auto route = std::ranges::find(service_.routes, request.path, &Route::path);
    if (route == service_.routes.end()) {
      throw Refusal{404, fmt::format("there is nothing at {}", quote(request.path))};
    }
    if (route->method != (request.method == "HEAD" ? "GET" : request.method)) {
      throw Refusal{405, fmt::format("{} takes {}", route->path, route->method)};
    }
    return *route;
  }

  std::string read_body(const httplib::Request& request,
                        const httplib::ContentReader& reader) const {
    if (request.is_multipart_form_data()) {
      throw Refusal{415, "the body must be JSON, and not a form"};
    }
    if (!request.has_header("Content-Length") && !request.has_header("Transfer-Encoding")) {
      return "";
    }

    const std::size_t limit = service_.max_body_bytes;
    const Clock::time_point deadline = Clock::now() + longest_upload;
    std::string body;
    std::size_t received = 0;
    const bool is_whole = reader([&](const char* data, std::size_t size) {
      received += size;
      body.append(data, received <= limit ? size : 0);
      return received <= patience_with_long_bodies * limit && Clock::now() < deadline;
    });

    const std::string declared = request.get_header_value("Content-Length");
    if (received > limit || std::strtoull(declared.c_str(), nullptr, 10) > limit) {
      throw Refusal{413, fmt::format("the body is longer than {} bytes", limit)};
    }
    if (!is_whole) {
      throw Refusal{400, "the body is cut short, too slow, or in an encoding that cannot be read"};
    }
    return body;
  }

  void refuse(httplib::Response& response, const Refusal& refusal) const {
    const nlohmann::json body{{"error", refusal.reason}};
    response.status = refusal.status;
    response.set_content(body.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace),
                         "application/json");
    service_.on_refusal(refusal.status, refusal.reason);
  }

  const HttpService& service_;
};

// Returns the port.
int listen_on(httplib::Server& server, const std::string& host, int port) {
  // The library's own options would let a second server share the port, and take half the requests.
  const auto listener = std::make_shared<int>(-1);
  server.set_socket_options([listener](int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
    *listener = socket;
  });

  const bool is_bound =
      port == 0 ? (port = server.bind_to_any_port(host)) > 0 : server.bind_to_port(host, port);
  if (!is_bound) {
    throw InputError(
        fmt::format("cannot listen on {}; the port is taken or not allowed, or the "
                    "host is not this machine",
                    quote(fmt::format("{}:{}", host, std::max(port, 0)))));
  }

  // The library's queue holds five connections, and one that finds it full waits for a second.
  listen(*listener, SOMAXCONN);
  return port;
}

}  // namespace

void serve_http(const HttpService& service) {
  httplib::Server server;
  const Router router(service);
  router.attach_to(server);

  // A connection that was kept open would hold its thread between the moves.
  server.set_keep_alive_max_count(1);
  server.set_tcp_nodelay(true);
  server.new_task_queue = [] { return new ArrivalQueue; };

  service.on_listening(listen_on(server, service.host, service.port));

  const auto serving = std::async(std::launch::async, [&] { server.listen_after_bind(); });
  bool is_stopping = false;
  while (serving.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
    if (!is_stopping && server.is_running() && service.should_stop()) {
      server.stop();
      is_stopping = true;
    }
  }
  if (!is_stopping) {
    throw InputError("the server can accept no more connections");
  }
}

}  // namespace perflab::cli
