#include "protocol/documents.hpp"
#include "server/api/routes.hpp"
#include "server/arcade.hpp"
#include "server/players/deletion.hpp"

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

/// For a request that tries the password of the account with this name. Only wrong tries count.
template <class Attempt>
Reply guessing(Arcade& arcade, std::string_view name, Attempt attempt) {
  const std::string key = search_key(name);
  if (const auto wait = arcade.password_guesses.take(key)) return rate_limited_response(*wait);
  Reply reply = attempt();
  if (reply || reply.error().code != "wrong_password") arcade.password_guesses.give_back(key);
  return reply;
}

}  // namespace

Reply sign_up(Arcade& arcade, const Call& call) {
  Body body = call.body();
  const auto name = body.optional_text("name");
  const bool bot = body.flag("bot");
  if (body.failed()) return body.failure();
  return token_reply(arcade.players.sign_up(name, bot));
}

Reply sign_in(Arcade& arcade, const Call& call) {
  Body body = call.body();
  const std::string name = body.text("name");
  const std::string password = body.text("password");
  if (body.failed()) return body.failure();
  return guessing(arcade, name,
                  [&] { return token_reply(arcade.players.sign_in(name, password)); });
}

Reply sign_out(Arcade& arcade, const Call& call) {
  arcade.players.sign_out(*call.bearer_token());
  return no_content();
}

Reply show_me(Arcade& /*arcade*/, const Call& call) { return account_reply(call.caller); }

Reply change_me(Arcade& arcade, const Call& call) {
  Body body = call.body();
  AccountChanges changes{body.optional_text("name"), std::nullopt};
  if (body.find("bot") != nullptr) changes.bot = body.flag("bot");
  if (!changes.name && !changes.bot) body.fail("the body needs the key name, or bot");
  if (body.failed()) return body.failure();
  return account_reply(arcade.players.change(call.caller.player, changes));
}

Reply set_my_password(Arcade& arcade, const Call& call) {
  Body body = call.body();
  const std::string password = body.text("password");
  const std::string current = body.optional_text("current").value_or("");
  if (body.failed()) return body.failure();

  const Player& player = call.caller.player;
  return guessing(arcade, player.name, [&] {
    return account_reply(
        arcade.players.set_password(player.id, password, current, *call.bearer_token()));
  });
}

Reply delete_me(Arcade& arcade, const Call& call) {
  delete_account(arcade, call.caller.player.id);
  return no_content();
}

Reply show_profile(Arcade& arcade, const Call& call) {
  const auto account = arcade.players.find(call.subject);
  if (!account) return account.error();
  arcade.bulletin.catch_up();
  std::vector<document::Best> bests;
  for (const auto& [board, standing] : arcade.boards.standings(call.subject)) {
    const auto listing = arcade.catalogue.find(board.game);
    bests.push_back({board, listing && current_board(**listing, board.id), standing});
  }
  return json_response(document::profile(*account, bests));
}

}  // namespace tickproof::routes
