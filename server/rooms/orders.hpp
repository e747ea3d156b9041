#pragma once

#include "server/store/journal.hpp"

namespace tickproof {

struct Arcade;

/// Has this node's room for the run, if there is one, do what the journal now says of it: stop, or
/// take another player or resume token. It may throw `StoreError`.
void pass_orders_to_room(Arcade& arcade, const RunId& id);

/// What its player and spectators get in place of `ended`. Nothing for a run that simply ends.
std::optional<Failure> reason_for(StopCause cause);

/// A new resume token for a run of this player's, which shuts out the one before. Fails with
/// `unknown_run`, `not_your_run` or `banned`.
Result<std::string> renew_resume_token(Arcade& arcade, const RunId& id, const Player& player);

}  // namespace tickproof
