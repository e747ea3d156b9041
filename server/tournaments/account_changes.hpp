#pragma once

#include "protocol/records.hpp"
#include "server/players/name.hpp"
#include "server/store/store.hpp"

/// What becomes of an account's entrants when something happens to the account. Each is part of the
/// write that changes it.
namespace tickproof {

struct Arcade;

/// Where the account entered under its own name.
void rename_entrants_of(Arcade& arcade, Transaction& db, const Player& player, const Name& name);

/// Their attempts do not count, and a duellist is disqualified. Lifting the ban undoes both,
/// unless a round has been played meanwhile.
void set_entrants_banned(Arcade& arcade, Transaction& db, const PlayerId& player, bool banned);

/// Takes its nicknames away, and takes it out of what is still being played. Gives the runs that
/// must outlast it: those of finished tournaments, and those of entrants who stay.
std::vector<RunId> withdraw_entrants_of(Arcade& arcade, Transaction& db, const Player& player);

}  // namespace tickproof
