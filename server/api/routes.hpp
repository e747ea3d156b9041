#pragma once

#include <map>
#include <optional>
#include <string>

#include "server/api/http.hpp"
#include "sim/core/json.hpp"

namespace tickproof {

struct Arcade;

/// A request that has found its route.
struct Call {
  HttpRequest request;
  /// The path segment that stood at the route's `*`.
  std::string subject;
  std::map<std::string, std::string> query;

  /// Nothing if the parameter is absent or empty.
  [[nodiscard]] std::optional<std::string> parameter(const std::string& name) const {
    const auto found = query.find(name);
    if (found == query.end() || found->second.empty()) return std::nullopt;
    return found->second;
  }

  /// An empty body counts as an empty object.
  [[nodiscard]] Result<JsonDocument> json_body() const {
    auto body = parse_json(request.body.empty() ? "{}" : std::string_view(request.body));
    if (body || body.error().code == "too_large") return body;
    return Failure{"bad_request", "the body must be JSON, but " + body.error().detail};
  }
};

using Reply = Result<HttpResponse>;

/// The handlers. router.cpp says which route each serves, and on which pool.
namespace routes {

Reply sign_up(Arcade& arcade, const Call& call);
Reply show_me(Arcade& arcade, const Call& call);
Reply rename_me(Arcade& arcade, const Call& call);

Reply list_games(Arcade& arcade, const Call& call);
Reply show_game(Arcade& arcade, const Call& call);

Reply show_run(Arcade& arcade, const Call& call);
Reply download_replay(Arcade& arcade, const Call& call);
Reply verify_replay(Arcade& arcade, const Call& call);
Reply play_back(Arcade& arcade, const Call& call);

Reply show_leaderboard(Arcade& arcade, const Call& call);

Reply report_health(Arcade& arcade, const Call& call);
Reply report_readiness(Arcade& arcade, const Call& call);
Reply require_upgrade(Arcade& arcade, const Call& call);

}  // namespace routes
}  // namespace tickproof
