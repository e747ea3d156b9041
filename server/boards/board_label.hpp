#pragma once

#include "protocol/records.hpp"
#include "sim/catalogue.hpp"

namespace tickproof {

/// The rules number in a board's name. Later rules that score alike share the board of that number.
int board_rules_of(const Descriptor& game, int rules);

/// The board on which a preset's runs of one kind rank, under these rules and this config.
BoardLabel board_of(const Descriptor& game, int rules, const std::string& preset,
                    const Config& config, std::string_view kind);

/// The board that has this id, if new runs of the game can go onto it.
std::optional<BoardLabel> current_board(const Listing& listing, const BoardId& id);

}  // namespace tickproof
