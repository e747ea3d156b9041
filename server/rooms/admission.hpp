#pragma once

#include "protocol/client_messages.hpp"
#include "server/store/journal.hpp"
#include "sim/catalogue.hpp"

namespace tickproof {

struct Arcade;

Failure store_unavailable();

/// A run that is in the journal, and ready for a room.
struct Admission {
  RunCard card;
  Match match;
  std::string resume_token;
};

/// Finds the player, settles the config, and draws the seed or charges an attempt. It reaches the
/// store, so it belongs on a worker.
Result<Admission> admit(Arcade& arcade, const message::Start& start, const std::string& address);

/// The last step of admitting a run that costs no attempt. It may throw `StoreError`.
Admission journalled(Arcade& arcade, RunCard card, Match match);
/// Undoes an admission that its player never got to use. From any thread.
void withdraw(Arcade& arcade, const RunCard& card, Tenure tenure = 0);
/// As `withdraw`, but an attempt stays spent.
void forfeit(Arcade& arcade, const RunCard& card, Tenure tenure);

/// Whether admitting it generates content for this run alone, which is too slow for a query worker.
bool is_generated(const Catalogue& catalogue, const message::Start& start);

}  // namespace tickproof
