#include "server/api/access.hpp"

#include "server/base/log.hpp"
#include "server/base/token.hpp"
#include "server/players/players.hpp"
#include "server/store/tournaments.hpp"
#include "server/tournaments/lookup.hpp"
#include "sim/core/seed.hpp"

namespace tickproof {

/// Only wrong tokens count against the address.
std::optional<HttpResponse> AccessControl::check_secret(const std::string& token, Secrets known,
                                                        const std::string& address,
                                                        const Failure& refusal) const {
  if (const auto limited = guesses_->take(address)) return rate_limited_response(*limited);
  const auto matches = [&](const auto& secret) {
    return secret && hash_token(token) == hash_token(*secret);
  };
  if (std::ranges::none_of(known, matches)) {
    LogEvent("admin_refused")
        .with("address", address)
        .warn("a wrong admin token came from " + address);
    return problem_response(refusal);
  }
  guesses_->give_back(address);
  return std::nullopt;
}

std::optional<HttpResponse> AccessControl::check_admin(const std::string& token,
                                                       const std::string& address) const {
  if (!settings_.admin_token) {
    return problem_response(
        {"moderation_off", "this server was started with no TICKPROOF_ADMIN_TOKEN"});
  }
  return check_secret(token, {settings_.admin_token}, address,
                      {"unauthorized", "this needs the server's admin token"});
}

bool AccessControl::is_admin_in_place_of_player(const std::string& token,
                                                const std::string& address) const {
  if (!Seed::from_hex(token)) return !check_admin(token, address);
  // A token of this shape is most likely a signed-out player's. It could still be a guess, so it is
  // counted, but apart: a class with stale tokens must not lock its teacher out.
  const std::string counted_as = address + " as a player";
  if (!settings_.admin_token || guesses_->take(counted_as)) return false;
  if (hash_token(token) != hash_token(*settings_.admin_token)) return false;
  guesses_->give_back(counted_as);
  return true;
}

std::optional<HttpResponse> AccessControl::check_monitor(const Call& call) const {
  using enum MetricsAccess::Open;
  const auto& [open, own_token] = settings_.metrics;
  if (open == to_all || (open == unless_forwarded && !call.request.is_forwarded)) {
    return std::nullopt;
  }
  const Failure refusal{"unauthorized", "this needs the server's metrics token or admin token"};
  const auto token = call.bearer_token();
  if (!token || token->empty()) return problem_response(refusal);
  return check_secret(*token, {own_token, settings_.admin_token}, call.request.address, refusal);
}

std::optional<HttpResponse> AccessControl::check(Access access, Call& call) const {
  if (access == Access::anyone) return std::nullopt;
  if (access == Access::monitor) return check_monitor(call);
  const Result<std::string> token = call.bearer_token();
  if (!token) return problem_response(token.error());
  if (access == Access::visitor && token->empty()) return std::nullopt;
  if (access == Access::admin) return check_admin(*token, call.request.address);

  Result<Account> account = players_->with_token(*token);
  if (account) {
    call.caller = std::move(*account);
    return std::nullopt;
  }
  if (access == Access::player || token->empty()) return problem_response(account.error());
  call.by_admin = is_admin_in_place_of_player(*token, call.request.address);
  if (call.by_admin) return std::nullopt;
  return problem_response(account.error());
}

std::optional<Failure> AccessControl::find_tournament(Access access, Call& call) const {
  const Result<Tournament> event = tournaments_->find(call.subject, call.request.address);
  if (!event) return event.error();
  call.subject = event->id;
  if (access != Access::organiser || call.by_admin) return std::nullopt;
  if (!store_->read(stored::is_organiser, event->series, call.caller.player.id)) {
    return Failure{"not_organiser", "only its organiser or the admin can change a tournament"};
  }
  return check_not_banned(call.caller.player);
}

}  // namespace tickproof
