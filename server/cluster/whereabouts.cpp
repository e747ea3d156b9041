#include "server/cluster/whereabouts.hpp"

#include <algorithm>

#include "server/arcade.hpp"
#include "server/store/custody.hpp"

namespace tickproof {

std::optional<RunCard> run_under_way(Arcade& arcade, const RunId& id) {
  if (auto here = arcade.directory.find(id)) return std::move(here->card);
  return arcade.store.is_shared() ? arcade.store.read(stored::journalled_card, id) : std::nullopt;
}

Directory::Playing playing_anywhere(Arcade& arcade, const std::optional<std::string>& game,
                                    std::size_t limit) {
  Directory::Playing all = arcade.directory.playing(game, limit);
  if (!arcade.store.is_shared()) return all;
  auto elsewhere = arcade.census.playing(game, limit);
  all.count += elsewhere.count;
  std::ranges::move(elsewhere.oldest, std::back_inserter(all.oldest));
  std::ranges::sort(all.oldest, {},
                    [](const PlayingRun& run) { return std::tie(run.started_at, run.card.id); });
  all.oldest.resize(std::min(limit, all.oldest.size()));
  return all;
}

std::function<bool(const RunId&)> playing_in(Arcade& arcade, const TournamentId& tournament) {
  std::set<RunId> elsewhere;
  if (arcade.store.is_shared()) {
    elsewhere = arcade.store.read(stored::playing_elsewhere_in, arcade.node.id(), tournament);
  }
  return [&arcade, elsewhere = std::move(elsewhere)](const RunId& id) {
    const auto here = arcade.directory.find(id);
    return here ? here->presence.playing() : elsewhere.contains(id);
  };
}

bool stop_run(Arcade& arcade, Transaction& db, const RunId& id) {
  const bool is_journalled = stored::ask_to_stop(db, id);
  // With no other node, a run that has no room here is one that this program cannot play.
  return arcade.store.is_shared() ? is_journalled : arcade.directory.find(id).has_value();
}

}  // namespace tickproof
