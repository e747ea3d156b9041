#include "server/players/players.hpp"

#include "server/players/made_up_name.hpp"
#include "server/players/name.hpp"
#include "sim/core/json_writer.hpp"

namespace tickproof {
namespace {

Failure taken(const Name& name) {
  return {"name_taken", "the name " + quote(name.shown) + " is taken"};
}

}  // namespace

Result<NewPlayer> Players::sign_up(const std::optional<std::string>& name) {
  if (name) return add(*name);

  // Each clash adds a digit, so names stay short on a small server and plentiful on a large one.
  constexpr int most_digits = 8;
  Random random(entropy_->seed(), 0);
  for (int digits = 0;; ++digits) {
    Result<NewPlayer> added = add(made_up_name(random, digits));
    if (added || digits == most_digits) return added;
  }
}

Result<Player> Players::with_token(std::string_view token) {
  if (token.empty()) {
    return Failure{"unauthorized", "this needs a token; get one from POST /api/v1/players"};
  }
  if (auto player = store_->player_with_token(hash_token(token))) return *player;
  return Failure{"unauthorized", "no player on this server has that token"};
}

Result<Player> Players::rename(const PlayerId& id, std::string_view name) {
  const Result<Name> checked = Name::from_text(name);
  if (!checked) return checked.error();
  Player renamed{id, checked->shown};
  if (!store_->rename_player(renamed, checked->key)) return taken(*checked);
  return renamed;
}

Result<NewPlayer> Players::add(std::string_view name) {
  const Result<Name> checked = Name::from_text(name);
  if (!checked) return checked.error();
  NewPlayer added{{entropy_->id(), checked->shown}, entropy_->token()};
  if (!store_->add_player(added.player, checked->key, hash_token(added.token), clock_->wall())) {
    return taken(*checked);
  }
  return added;
}

}  // namespace tickproof
