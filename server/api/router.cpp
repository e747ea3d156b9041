#include "server/api/router.hpp"

#include <spdlog/spdlog.h>

#include <array>
#include <boost/url/grammar/hexdig_chars.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/rfc/pchars.hpp>

#include "server/base/limits.hpp"
#include "server/live/admissions.hpp"

namespace tickproof {
namespace {

using Segments = std::array<std::string_view, 2>;

/// What stands at each `*` of the pattern, or nothing if the path does not match.
std::optional<Segments> match(std::string_view pattern, std::string_view path) {
  Segments segments;
  for (std::string_view& segment : segments) {
    const std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) break;
    if (!path.starts_with(pattern.substr(0, star))) return std::nullopt;
    path.remove_prefix(star);
    segment = path.substr(0, path.find('/'));
    if (segment.empty()) return std::nullopt;
    path.remove_prefix(segment.size());
    pattern.remove_prefix(star + 1);
  }
  return pattern == path ? std::optional(segments) : std::nullopt;
}

std::string_view path_as_sent(const HttpRequest& request) {
  return std::string_view(request.target).substr(0, request.target.find('?'));
}

/// Browsers send such characters as | and [ as they are, and a % that escapes nothing.
std::string with_strays_escaped(std::string_view target) {
  constexpr auto allowed = boost::urls::pchars + boost::urls::grammar::lut_chars("/?");
  const auto is_hex_at = [&](std::size_t at) {
    return at < target.size() && boost::urls::grammar::hexdig_chars(target[at]);
  };
  std::string escaped;
  for (std::size_t at = 0; at < target.size(); ++at) {
    const auto byte = static_cast<unsigned char>(target[at]);
    if (allowed(byte) || (target[at] == '%' && is_hex_at(at + 1) && is_hex_at(at + 2))) {
      escaped += target[at];
    } else {
      escaped += fmt::format("%{:02X}", byte);
    }
  }
  return escaped;
}

HttpResponse method_not_allowed(const std::string& method, const std::string& allowed) {
  HttpResponse response = problem_response(
      {"method_not_allowed", "this address takes " + allowed + ", not " + quote(method)});
  response.headers.emplace_back("Allow", allowed);
  return response;
}

HttpResponse call_handler(const Route& route, const AccessControl& access, Call& call) {
  if (auto refusal = access.check(route.access, call)) return std::move(*refusal);
  const auto unfound = route.pattern.starts_with("/api/v1/tournaments/")
                           ? access.find_tournament(route.access, call)
                           : std::nullopt;
  Reply reply = unfound ? *unfound : route.handler(call);
  if (reply) return std::move(*reply);
  // Only wrong codes are limited this far in, and another may be tried within a second.
  if (reply.error().code == "rate_limited") return rate_limited_response(limits::second_ms);
  return problem_response(reply.error());
}

HttpResponse guarded(const Route& route, const std::function<HttpResponse()>& work) {
  try {
    return work();
  } catch (const StoreError& error) {
    spdlog::error("{} {}: the database failed: {}", route.method, route.pattern, error.what());
    return problem_response({"store_unavailable", "the server cannot use its database just now"});
  } catch (const std::exception& error) {
    spdlog::error("{} {}: {}", route.method, route.pattern, error.what());
    return problem_response(internal_fault());
  }
}

void run_on(Workers& workers, Task task, const Router::Respond& respond) {
  if (workers.try_run(std::move(task))) return;
  respond(problem_response({"busy", "the server has too much to do; try again shortly"}));
}

Workers& pool_for(Work work, const WorkerPools& pools) {
  if (work == Work::password) return pools.passwords;
  if (work == Work::lab) return pools.labs;
  return work == Work::query ? pools.queries : pools.simulations;
}

}  // namespace

void Router::dispatch(const Route& route, Call call, const Respond& respond) const {
  if (route.rate != Rate::none) {
    if (const auto wait = uses_.rates.at(route.rate)->take(call.request.address)) {
      respond(rate_limited_response(*wait));
      return;
    }
  }
  Task task = [this, &route, call = std::move(call), respond]() mutable {
    HttpResponse response = guarded(route, [&] { return call_handler(route, uses_.access, call); });
    if (!response.rest) {
      respond(std::move(response));
      return;
    }
    run_on(
        response.rest_is_slow ? uses_.pools.solvers : uses_.pools.queries,
        [&route, rest = std::move(response.rest), respond] { respond(guarded(route, rest)); },
        respond);
  };
  if (route.work == Work::trivial) {
    task();
  } else {
    run_on(pool_for(route.work, uses_.pools), std::move(task), respond);
  }
}

void Router::handle(HttpRequest request, const Respond& respond) const {
  const bool takes_gzip = accepts_gzip(request.accept_encoding);
  route(std::move(request), [this, takes_gzip, respond](HttpResponse response) {
    if (response.is_fixed) compressor_->encode(response, takes_gzip);
    respond(std::move(response));
  });
}

void Router::route(HttpRequest request, const Respond& respond) const {
  // A program that spoils the path of a call is better told so.
  const std::size_t strict = request.target.starts_with("/api/") ? path_as_sent(request).size() : 0;
  const std::string target =
      request.target.substr(0, strict) + with_strays_escaped(request.target.substr(strict));
  const auto url = boost::urls::parse_origin_form(target);
  if (!url) {
    respond(problem_response({"bad_request", quote(request.target) + " is not a valid address"}));
    return;
  }
  const std::string path = url->path();
  std::map<std::string, std::string> query;
  for (const auto& parameter : url->params()) query[parameter.key] = parameter.value;
  const std::string method = request.method == "HEAD" ? "GET" : request.method;

  std::string allowed;
  for (const Route& route : routes_) {
    const auto segments = match(route.pattern, path);
    if (!segments) continue;
    if (route.method == method) {
      dispatch(route,
               {std::move(request), std::string(segments->front()), std::string(segments->back()),
                std::move(query), uses_.clock.wall()},
               respond);
      return;
    }
    if (allowed.find(route.method) != std::string::npos) continue;
    allowed += (allowed.empty() ? "" : ", ") + std::string(route.method);
  }

  if (allowed.empty() && path.starts_with("/api/")) {
    respond(problem_response({"not_found", "there is no route " + quote(path)}));
  } else if (!allowed.empty() || method != "GET") {
    respond(method_not_allowed(method, allowed.empty() ? "GET" : allowed));
  } else if (client_.is_slow(path)) {
    run_on(
        uses_.pools.queries,
        [this, path, request, respond] { respond(client_.serve(path, request)); }, respond);
  } else {
    respond(client_.serve(path, request));
  }
}

std::size_t Router::body_limit(const HttpRequest& request) const {
  for (const Route& route : routes_) {
    if (route.work == Work::replay && route.pattern == path_as_sent(request)) {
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
