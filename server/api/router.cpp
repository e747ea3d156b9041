#include "server/api/router.hpp"

#include <spdlog/spdlog.h>

#include <array>
#include <boost/url/parse.hpp>

#include "server/api/routes.hpp"
#include "server/arcade.hpp"

namespace tickproof {
namespace {

/// What a handler does decides where it runs, and how large a body it may be sent.
enum class Work : std::uint8_t { trivial, query, simulation };

struct Route {
  std::string_view method;
  /// A `*` stands for one segment.
  std::string_view pattern;
  Reply (*handler)(Arcade&, const Call&);
  Work work;
  RateLimit Arcade::* rate = nullptr;
};

constexpr std::string_view socket_path = "/api/v1/ws";

constexpr auto route_table = std::to_array<Route>({
    {"POST", "/api/v1/players", routes::sign_up, Work::query, &Arcade::sign_up_rate},
    {"GET", "/api/v1/players/me", routes::show_me, Work::query},
    {"PATCH", "/api/v1/players/me", routes::rename_me, Work::query, &Arcade::sign_up_rate},
    {"GET", "/api/v1/games", routes::list_games, Work::trivial},
    {"GET", "/api/v1/games/*", routes::show_game, Work::trivial},
    {"GET", "/api/v1/runs/*", routes::show_run, Work::query},
    {"GET", "/api/v1/runs/*/replay", routes::download_replay, Work::query},
    {"GET", "/api/v1/leaderboards/*", routes::show_leaderboard, Work::query},
    {"POST", "/api/v1/playback", routes::play_back, Work::simulation, &Arcade::simulation_rate},
    {"POST", "/api/v1/verify", routes::verify_replay, Work::simulation, &Arcade::simulation_rate},
    {"GET", socket_path, routes::require_upgrade, Work::trivial},
    {"GET", "/healthz", routes::report_health, Work::trivial},
    {"GET", "/readyz", routes::report_readiness, Work::query},
});

/// The segment at the pattern's `*`, or empty text if it has none; nothing if it does not match.
std::optional<std::string_view> match(std::string_view pattern, std::string_view path) {
  const std::size_t star = pattern.find('*');
  if (star == std::string_view::npos) return pattern == path ? std::optional("") : std::nullopt;
  if (!path.starts_with(pattern.substr(0, star))) return std::nullopt;
  path.remove_prefix(star);
  const std::string_view segment = path.substr(0, path.find('/'));
  if (segment.empty() || path.substr(segment.size()) != pattern.substr(star + 1))
    return std::nullopt;
  return segment;
}

std::string_view path_as_sent(const HttpRequest& request) {
  return std::string_view(request.target).substr(0, request.target.find('?'));
}

HttpResponse method_not_allowed(const std::string& method, const std::string& allowed) {
  HttpResponse response = problem_response(
      {"method_not_allowed", "this address takes " + allowed + ", not " + quote(method)});
  response.headers.emplace_back("Allow", allowed);
  return response;
}

HttpResponse rate_limited(Millis wait) {
  const std::string seconds = std::to_string((wait + limits::second_ms - 1) / limits::second_ms);
  HttpResponse response = problem_response(
      {"rate_limited", "too many such requests came from this address; wait " + seconds + " s"});
  response.headers.emplace_back("Retry-After", seconds);
  return response;
}

HttpResponse call_handler(const Route& route, Arcade& arcade, const Call& call) {
  try {
    Reply reply = route.handler(arcade, call);
    return reply ? std::move(*reply) : problem_response(reply.error());
  } catch (const StoreError& error) {
    spdlog::error("{} {}: the database failed: {}", route.method, route.pattern, error.what());
    return problem_response({"store_unavailable", "the server cannot use its database just now"});
  } catch (const std::exception& error) {
    spdlog::error("{} {}: {}", route.method, route.pattern, error.what());
    return problem_response({"internal", "the server failed; its log has the cause"});
  }
}

void run_on(Workers& workers, Task task, const Router::Respond& respond) {
  if (workers.try_run(std::move(task))) return;
  respond(problem_response({"busy", "the server has too much to do; try again shortly"}));
}

void dispatch(const Route& route, Arcade& arcade, Call call, const Router::Respond& respond) {
  if (route.rate != nullptr) {
    if (const auto wait = (arcade.*route.rate).take(call.request.address)) {
      respond(rate_limited(*wait));
      return;
    }
  }
  Task task = [&route, &arcade, call = std::move(call), respond] {
    respond(call_handler(route, arcade, call));
  };
  if (route.work == Work::trivial) {
    task();
  } else {
    run_on(route.work == Work::query ? arcade.queries : arcade.simulations, std::move(task),
           respond);
  }
}

}  // namespace

void Router::handle(HttpRequest request, const Respond& respond) const {
  const auto url = boost::urls::parse_origin_form(request.target);
  if (!url) {
    respond(problem_response({"bad_request", quote(request.target) + " is not a valid address"}));
    return;
  }
  const std::string path = url->path();
  std::map<std::string, std::string> query;
  for (const auto& parameter : url->params()) query[parameter.key] = parameter.value;
  const std::string method = request.method == "HEAD" ? "GET" : request.method;

  std::string allowed;
  for (const Route& route : route_table) {
    const auto subject = match(route.pattern, path);
    if (!subject) continue;
    if (route.method == method) {
      dispatch(route, *arcade_, {std::move(request), std::string(*subject), std::move(query)},
               respond);
      return;
    }
    allowed += (allowed.empty() ? "" : ", ") + std::string(route.method);
  }

  if (allowed.empty() && path.starts_with("/api/")) {
    respond(problem_response({"not_found", "there is no route " + quote(path)}));
  } else if (!allowed.empty() || method != "GET") {
    respond(method_not_allowed(method, allowed.empty() ? "GET" : allowed));
  } else if (client_.reads_disk()) {
    run_on(
        arcade_->queries, [this, path, request, respond] { respond(client_.serve(path, request)); },
        respond);
  } else {
    respond(client_.serve(path, request));
  }
}

std::size_t Router::body_limit(const HttpRequest& request) {
  for (const Route& route : route_table) {
    if (route.work == Work::simulation && route.pattern == path_as_sent(request)) {
      // A replay may come inside a request of the usual size.
      return limits::replay_bytes + limits::request_body_bytes;
    }
  }
  return limits::request_body_bytes;
}

bool Router::is_socket_address(const HttpRequest& request) {
  return path_as_sent(request) == socket_path;
}

}  // namespace tickproof
