#include "server/api/access.hpp"

#include "server/arcade.hpp"
#include "server/store/tournaments.hpp"

namespace tickproof {
namespace {

using Secrets = std::initializer_list<std::optional<std::string>>;

/// Only wrong tokens count against the address.
std::optional<HttpResponse> check_secret(Arcade& arcade, const std::string& token, Secrets known,
                                         const std::string& address, const Failure& refusal) {
  if (const auto wait = arcade.admin_guesses.take(address)) return rate_limited_response(*wait);
  const auto matches = [&](const auto& secret) {
    return secret && hash_token(token) == hash_token(*secret);
  };
  if (std::ranges::none_of(known, matches)) return problem_response(refusal);
  arcade.admin_guesses.give_back(address);
  return std::nullopt;
}

std::optional<HttpResponse> check_admin(Arcade& arcade, const std::string& token,
                                        const std::string& address) {
  if (!arcade.admin_token) {
    return problem_response(
        {"moderation_off", "this server was started with no TICKPROOF_ADMIN_TOKEN"});
  }
  return check_secret(arcade, token, {arcade.admin_token}, address,
                      {"unauthorized", "this needs the server's admin token"});
}

std::optional<HttpResponse> check_monitor(Arcade& arcade, const Call& call) {
  using enum MetricsAccess::Open;
  const auto& [open, own_token] = arcade.metrics_access;
  if (open == to_all || (open == unless_forwarded && !call.request.is_forwarded)) {
    return std::nullopt;
  }
  const Failure refusal{"unauthorized", "this needs the server's metrics token or admin token"};
  const auto token = call.bearer_token();
  if (!token || token->empty()) return problem_response(refusal);
  return check_secret(arcade, *token, {own_token, arcade.admin_token}, call.request.address,
                      refusal);
}

}  // namespace

std::optional<HttpResponse> check_access(Arcade& arcade, Access access, Call& call) {
  if (access == Access::anyone) return std::nullopt;
  if (access == Access::monitor) return check_monitor(arcade, call);
  const Result<std::string> token = call.bearer_token();
  if (!token) return problem_response(token.error());
  if (access == Access::visitor && token->empty()) return std::nullopt;
  if (access == Access::admin) return check_admin(arcade, *token, call.request.address);

  Result<Account> account = arcade.players.with_token(*token);
  if (account) {
    call.caller = std::move(*account);
    return std::nullopt;
  }
  call.by_admin = access != Access::player && !token->empty() &&
                  !check_admin(arcade, *token, call.request.address);
  if (call.by_admin) return std::nullopt;
  return problem_response(account.error());
}

std::optional<Failure> find_tournament(Arcade& arcade, Access access, Call& call) {
  const Result<Tournament> event = arcade.tournaments.find(call.subject, call.request.address);
  if (!event) return event.error();
  call.subject = event->id;
  if (access != Access::organiser || call.by_admin) return std::nullopt;
  if (!arcade.store.read(stored::is_organiser, event->series, call.caller.player.id)) {
    return Failure{"not_organiser", "only its organiser or the admin can change a tournament"};
  }
  return check_not_banned(call.caller.player);
}

}  // namespace tickproof
