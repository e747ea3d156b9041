#pragma once

#include "server/store/rankings.hpp"
#include "sim/core/descriptor.hpp"

namespace tickproof {

/// Which way a game's results sort: a letter for its score and then for each tiebreak, "h" where
/// higher is better and "l" where lower is.
std::string sort_order_of(const Descriptor& game);

/// Encodes an entry so that comparing bytes gives the order of a board: by score, by tiebreaks, by
/// earlier finish, and last by run id. Both databases can then sort any game with one index.
SortKey sort_key(std::string_view order, const BoardEntry& entry);

/// The entry that a key was made from.
BoardEntry entry_of(std::string_view order, std::string_view key, PlayerId player);

}  // namespace tickproof
