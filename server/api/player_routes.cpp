#include "protocol/documents.hpp"
#include "server/api/routes.hpp"
#include "server/base/rate_limit.hpp"
#include "server/moderation/account_deletion.hpp"
#include "server/players/players.hpp"

namespace tickproof::routes {
namespace {

Reply account_reply(const Result<Account>& account) {
  if (!account) return account.error();
  return json_response(document::account(*account));
}

Reply token_reply(const Result<SignedIn>& signed_in) {
  if (!signed_in) return signed_in.error();
  return json_response(document::account(signed_in->account, signed_in->token), 201);
}

Reply show_me(const Call& call) { return account_reply(call.caller); }

struct PlayerHandlers {
  /// For a request that tries the password of the account with this name. Only wrong tries count.
  template <class Attempt>
  Reply guessing(std::string_view name, Attempt attempt) const {
    const std::string key = search_key(name);
    if (const auto refusal = password_guesses.take(key)) return rate_limited_response(*refusal);
    Reply reply = attempt();
    if (reply || reply.error().code != "wrong_password") password_guesses.give_back(key);
    return reply;
  }

  Reply sign_up(const Call& call) const {
    Body body = call.body();
    const auto name = body.optional_text("name");
    const bool bot = body.flag("bot");
    if (body.failed()) return body.failure();
    return token_reply(players.sign_up(name, bot));
  }

  Reply sign_in(const Call& call) const {
    Body body = call.body();
    const std::string name = body.text("name");
    const std::string password = body.text("password");
    if (body.failed()) return body.failure();
    return guessing(name, [&] { return token_reply(players.sign_in(name, password)); });
  }

  Reply sign_out(const Call& call) const {
    players.sign_out(*call.bearer_token());
    return no_content();
  }

  Reply change_me(const Call& call) const {
    Body body = call.body();
    AccountChanges changes{body.optional_text("name"), std::nullopt};
    if (body.find("bot") != nullptr) changes.bot = body.flag("bot");
    if (!changes.name && !changes.bot) body.fail("the body needs the key name, or bot");
    if (body.failed()) return body.failure();
    return account_reply(players.change(call.caller.player, changes));
  }

  Reply set_my_password(const Call& call) const {
    Body body = call.body();
    const std::string password = body.text("password");
    const std::string current = body.optional_text("current").value_or("");
    if (body.failed()) return body.failure();

    const Player& player = call.caller.player;
    return guessing(player.name, [&] {
      return account_reply(
          players.set_password(player.id, password, current, *call.bearer_token()));
    });
  }

  Reply delete_me(const Call& call) const {
    deletion.remove(call.caller.player.id);
    return no_content();
  }

  Players& players;
  AccountDeletion& deletion;
  RateLimit& password_guesses;
};

}  // namespace

Routes player_routes(Players& players, AccountDeletion& deletion, RateLimit& password_guesses) {
  const auto to = methods_of(PlayerHandlers{players, deletion, password_guesses});
  return {
      {"POST", "/api/v1/players", to(&PlayerHandlers::sign_up), Work::query, Access::anyone,
       Rate::accounts},
      {"GET", "/api/v1/players/me", show_me, Work::query, Access::player},
      {"PATCH", "/api/v1/players/me", to(&PlayerHandlers::change_me), Work::bulk, Access::player,
       Rate::accounts},
      {"DELETE", "/api/v1/players/me", to(&PlayerHandlers::delete_me), Work::bulk, Access::player},
      {"PUT", "/api/v1/players/me/password", to(&PlayerHandlers::set_my_password), Work::password,
       Access::player, Rate::accounts},
      {"POST", "/api/v1/sessions", to(&PlayerHandlers::sign_in), Work::password, Access::anyone,
       Rate::accounts},
      {"DELETE", "/api/v1/sessions/current", to(&PlayerHandlers::sign_out), Work::query,
       Access::player},
  };
}

}  // namespace tickproof::routes
