#pragma once

#include "protocol/game_documents.hpp"

namespace tickproof {

struct Arcade;

/// For each of the game's levels, in order. It blocks, and may throw `StoreError`.
std::vector<document::LevelProgress> progress_of(Arcade& arcade, const PlayerId& player,
                                                 const Listing& listing);

}  // namespace tickproof
