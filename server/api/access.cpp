#include "server/api/access.hpp"

#include "server/arcade.hpp"

namespace tickproof {
namespace {

std::optional<HttpResponse> check_admin(Arcade& arcade, const std::string& token,
                                        const std::string& address) {
  if (!arcade.admin_token) {
    return problem_response(
        {"moderation_off", "this server was started with no TICKPROOF_ADMIN_TOKEN"});
  }
  if (const auto wait = arcade.admin_guesses.take(address)) return rate_limited_response(*wait);
  if (hash_token(token) != hash_token(*arcade.admin_token)) {
    return problem_response({"unauthorized", "this needs the server's admin token"});
  }
  arcade.admin_guesses.give_back(address);
  return std::nullopt;
}

}  // namespace

std::optional<HttpResponse> check_access(Arcade& arcade, Access access, Call& call) {
  if (access == Access::anyone) return std::nullopt;
  const Result<std::string> token = call.bearer_token();
  if (!token) return problem_response(token.error());
  if (access == Access::admin) return check_admin(arcade, *token, call.request.address);

  Result<Account> account = arcade.players.with_token(*token);
  if (!account) return problem_response(account.error());
  call.caller = std::move(*account);
  return std::nullopt;
}

}  // namespace tickproof
