#pragma once

#include "protocol/records.hpp"

namespace tickproof {

struct Arcade;

/// With its name, tokens, tickets and runs, but for those that a tournament's result rests on.
/// They stay, with no name. It may throw `StoreError`.
void delete_account(Arcade& arcade, const PlayerId& id);

}  // namespace tickproof
