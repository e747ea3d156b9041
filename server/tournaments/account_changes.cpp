#include "server/tournaments/account_changes.hpp"

#include <set>

#include "server/arcade.hpp"
#include "server/store/attempts.hpp"
#include "server/store/entrants.hpp"
#include "server/tournaments/entrant_runs.hpp"
#include "server/tournaments/entry.hpp"
#include "server/tournaments/organising.hpp"

namespace tickproof {
namespace {

constexpr const char* reason_of_ban = "Banned by a moderator";
constexpr const char* reason_of_deletion = "Deleted their account";

/// Calls `edit(event, member)`, and saves the member, for the entrant that is found so in each of
/// the account's tournaments.
template <class Edit>
void edit_entrants_of(Arcade& arcade, Transaction& db, const PlayerId& player, stored::By by,
                      const Edit& edit) {
  const auto change = [&](Transaction& /*db*/, Tournament& event, WallTime /*now*/) {
    auto member = stored::member(db, event.id, by, player);
    if (member && member->entrant.status != Status::removed) {
      edit(event, *member);
      save_entrant(db, event.id, *member);
    }
    return std::nullopt;
  };
  for (const TournamentId& id : stored::note_change_to_entries(db, player)) {
    arcade.tournaments.change_within(db, id, change);
  }
}

bool bears_name_of(const Player& player, const Member& member) {
  return !member.membership.on_roster && name_key(member.entrant.name) == name_key(player.name);
}

void withdraw_entrant(Door door, const Tournament& event, Member& member) {
  if (!member.membership.on_roster) {
    // A finished result never changes.
    if (!event.over()) door.remove(member, reason_of_deletion);
    drop_name(member, "Former player");
  } else if (event.state == State::waiting) {
    door.release(member);
  } else if (event.terms.head_to_head() && !event.over() && member.entrant.status == Status::in) {
    organiser::set_disqualified(event, member.entrant, true, reason_of_deletion);
  }
}

}  // namespace

void rename_entrants_of(Arcade& arcade, Transaction& db, const Player& player, const Name& name) {
  edit_entrants_of(arcade, db, player.id, stored::By::holder,
                   [&](Tournament& event, Member& member) {
                     if (!bears_name_of(player, member)) return;
                     // Where the name is taken, a made-up one must do: the old one may be rude.
                     Door door(db, event, arcade.entropy);
                     if (door.rename(member, name.shown)) door.rename(member, std::nullopt);
                   });
}

void set_entrants_banned(Arcade& arcade, Transaction& db, const PlayerId& player, bool banned) {
  stored::set_attempts_banned(db, player, banned);
  edit_entrants_of(arcade, db, player, stored::By::holder,
                   [&](const Tournament& event, Member& member) {
                     Entrant& entrant = member.entrant;
                     const bool applies =
                         banned ? entrant.status == Status::in : entrant.reason == reason_of_ban;
                     if (applies && event.terms.head_to_head()) {
                       organiser::set_disqualified(event, entrant, banned, reason_of_ban);
                     }
                   });
}

std::vector<RunId> withdraw_entrants_of(Arcade& arcade, Transaction& db, const Player& player) {
  std::set<std::pair<TournamentId, std::size_t>> withdrawn;
  edit_entrants_of(arcade, db, player.id, stored::By::holder,
                   [&](Tournament& event, Member& member) {
                     withdraw_entrant(Door(db, event, arcade.entropy), event, member);
                     if (member.entrant.status == Status::removed) {
                       withdrawn.emplace(event.id, member.membership.number);
                     }
                   });
  // One that it made and has left may be another pupil at a shared device, and stays in.
  edit_entrants_of(arcade, db, player.id, stored::By::id,
                   [&](const Tournament& /*event*/, Member& member) {
                     if (!member.membership.holder && bears_name_of(player, member))
                       drop_name(member, "Former player");
                   });
  stored::lose_open_attempts_of(db, player.id);

  std::vector<RunId> kept;
  for (const auto& [entrant, run] : stored::attempts_made_by(db, player.id)) {
    if (!withdrawn.contains({entrant.tournament, entrant.number})) kept.push_back(run);
  }
  return kept;
}

}  // namespace tickproof
