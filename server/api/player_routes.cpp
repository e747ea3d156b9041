#include <strings.h>

#include "protocol/documents.hpp"
#include "server/api/routes.hpp"
#include "server/arcade.hpp"
#include "sim/core/fields.hpp"

namespace tickproof::routes {
namespace {

Result<Player> caller(Arcade& arcade, const Call& call) {
  constexpr std::string_view scheme = "Bearer ";
  const std::string& header = call.request.authorization;
  if (!header.empty() && strncasecmp(header.c_str(), "Bearer ", scheme.size()) != 0) {
    return Failure{"unauthorized", "the Authorization header must be \"Bearer TOKEN\""};
  }
  return arcade.players.with_token(header.substr(std::min(header.size(), scheme.size())));
}

}  // namespace

Reply sign_up(Arcade& arcade, const Call& call) {
  const auto body = call.json_body();
  if (!body) return body.error();
  Fields fields(**body, "the body", "bad_request");
  const auto name = fields.optional_text("name");
  if (fields.failed()) return fields.failure();

  const auto added = arcade.players.sign_up(name);
  if (!added) return added.error();
  return json_response(document::player(added->player, added->token), 201);
}

Reply show_me(Arcade& arcade, const Call& call) {
  const auto player = caller(arcade, call);
  if (!player) return player.error();
  return json_response(document::player(*player));
}

Reply rename_me(Arcade& arcade, const Call& call) {
  const auto player = caller(arcade, call);
  if (!player) return player.error();
  const auto body = call.json_body();
  if (!body) return body.error();
  Fields fields(**body, "the body", "bad_request");
  const std::string name = fields.text("name");
  if (fields.failed()) return fields.failure();

  const auto renamed = arcade.players.rename(player->id, name);
  if (!renamed) return renamed.error();
  return json_response(document::player(*renamed));
}

}  // namespace tickproof::routes
