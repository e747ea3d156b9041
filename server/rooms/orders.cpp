#include "server/rooms/orders.hpp"

#include "server/arcade.hpp"
#include "server/rooms/room_host.hpp"
#include "server/store/attempts.hpp"
#include "server/store/custody.hpp"
#include "server/store/tournaments.hpp"

namespace tickproof {

void pass_orders_to_room(Arcade& arcade, const RunId& id) {
  const auto room = arcade.directory.find(id);
  if (!room) return;
  const auto [custody, card] = arcade.store.read([&](Transaction& db) {
    return std::pair(stored::custody_of(db, id), stored::journalled_card(db, id));
  });
  const auto [host, number] = room->address;
  if (!custody || !card) {
    // It was deleted with its account or its tournament, which its end will tell.
    host->stop(number);
  } else if (custody->tenure != room->tenure) {
    host->drop(number);
  } else if (custody->stopping) {
    host->stop(number, *custody->stopping);
  } else {
    host->reassign(number, card->player, custody->resume_hash);
  }
}

std::optional<Failure> reason_for(StopCause cause) {
  switch (cause) {
    case StopCause::released:
      return Failure{"released", "the organiser has released this name, so the run does not count"};
    case StopCause::removed:
      return Failure{"removed", "this player has been removed, so the run does not count"};
    case StopCause::disqualified:
      return Failure{"disqualified", "the organiser has disqualified this player"};
    case StopCause::banned:
      return check_not_banned({.banned = true});
    case StopCause::replaced:
      return Failure{"replaced", "this account is no longer that player in the tournament"};
    case StopCause::ended:
      break;
  }
  return std::nullopt;
}

Result<std::string> renew_resume_token(Arcade& arcade, const RunId& id, const Player& player) {
  if (auto banned = check_not_banned(player)) return *banned;
  std::string token = arcade.entropy.token();
  const auto refusal = arcade.store.write([&](Transaction& db) -> std::optional<Failure> {
    const auto card = stored::journalled_card(db, id);
    if (!card) return not_being_played();
    if (const auto& tie = card->tournament) stored::take_turn_on_tournament(db, tie->id);
    const bool is_theirs = card->is_attempt() ? stored::holds_entrant_of(db, player.id, id)
                                              : card->player.id == player.id;
    if (!is_theirs) return Failure{"not_your_run", "another player is playing that run"};
    stored::set_resume_hash(db, id, hash_token(token));
    return std::nullopt;
  });
  if (refusal) return *refusal;
  arcade.bulletin.catch_up();
  return token;
}

}  // namespace tickproof
