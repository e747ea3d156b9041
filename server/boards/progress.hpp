#pragma once

#include "protocol/game_documents.hpp"
#include "server/boards/boards.hpp"

namespace tickproof {

/// How far the player has come in each of the game's levels, in order. It blocks, and may throw
/// `StoreError`.
std::vector<document::LevelProgress> progress_of(Store& store, const Boards& boards,
                                                 const PlayerId& player, const Listing& listing);

}  // namespace tickproof
