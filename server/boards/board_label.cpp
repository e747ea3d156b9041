#include "server/boards/board_label.hpp"

#include <fmt/core.h>

namespace tickproof {

int board_rules_of(const Descriptor& game, int rules) {
  return game.board_rules > 0 ? std::min(rules, game.board_rules) : rules;
}

BoardLabel board_of(const Descriptor& game, int rules, const std::string& preset,
                    const Config& config, std::string_view kind) {
  rules = board_rules_of(game, rules);
  BoardId id = fmt::format("{}-{}-r{}-{}", game.id, preset, rules, config.fingerprint());
  if (kind != run_kind::live) id += fmt::format("-{}", kind);
  return {id, std::string(game.id), preset, rules, std::string(kind)};
}

std::optional<BoardLabel> current_board(const Listing& listing, const BoardId& id) {
  const Descriptor& game = *listing.game;
  for (const Preset& preset : listing.presets) {
    for (const std::string_view kind : {run_kind::live, run_kind::submitted}) {
      BoardLabel board = board_of(game, game.rules, preset.id, preset.config, kind);
      if (board.id == id) return board;
    }
  }
  return std::nullopt;
}

}  // namespace tickproof
