#include "server/live/live_runs.hpp"

#include <algorithm>

namespace tickproof {

std::optional<RunCard> LiveRuns::find(const RunId& id) {
  if (auto here = directory_->find(id)) return std::move(here->card);
  return store_->read([&](Transaction& db) {
    // A run that began on this node and has no room here is about to leave the journal.
    const auto owner = stored::ownership_of(db, id);
    const bool is_elsewhere = owner && (owner->node != node_ || owner->fencing_token > 0);
    return is_elsewhere ? stored::journalled_card(db, id) : std::nullopt;
  });
}

RoomDirectory::Playing LiveRuns::playing(const std::optional<std::string>& game,
                                         std::size_t limit) {
  RoomDirectory::Playing all = directory_->playing(game, limit);
  auto elsewhere = remote_.playing(game, limit);
  all.count += elsewhere.count;
  std::ranges::move(elsewhere.oldest, std::back_inserter(all.oldest));
  std::ranges::sort(all.oldest, {},
                    [](const PlayingRun& run) { return std::tie(run.started_at, run.card.id); });
  all.oldest.resize(std::min(limit, all.oldest.size()));
  return all;
}

std::function<bool(const RunId&)> LiveRuns::playing_in(const TournamentId& tournament) {
  return [this, elsewhere = store_->read(stored::playing_elsewhere_in, node_, tournament)](
             const RunId& id) {
    const auto here = directory_->find(id);
    return here ? here->presence.playing() : elsewhere.contains(id);
  };
}

}  // namespace tickproof
