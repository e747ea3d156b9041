#include "server/boards/progress.hpp"

#include "server/boards/board_label.hpp"
#include "server/store/levels.hpp"

namespace tickproof {

std::vector<document::LevelProgress> progress_of(Store& store, const Boards& boards,
                                                 const PlayerId& player, const Listing& listing) {
  const Descriptor& game = *listing.game;
  const std::vector<SolvedLevel> solutions = store.read(stored::solved_levels, player, game.id);
  std::int64_t still_to_open = listing.open_levels.value_or(std::ssize(listing.presets));

  std::vector<document::LevelProgress> levels;
  for (const Preset& preset : listing.presets) {
    if (!preset.group) continue;
    document::LevelProgress& level = levels.emplace_back();
    level.preset = preset.id;
    for (const SolvedLevel& solution : solutions) {
      if (solution.preset != preset.id) continue;
      level.solved = true;
      if (solution.fingerprint == preset.config.fingerprint()) level.score = solution.score;
    }
    level.open = level.solved || still_to_open-- > 0;
    const BoardLabel board = board_of(game, game.rules, preset.id, preset.config, run_kind::live);
    level.best = boards.standing(board.id, player);
  }
  return levels;
}

}  // namespace tickproof
