#include "server/rooms/directory.hpp"

#include "sim/core/limits.hpp"

namespace tickproof {

bool Directory::add(const RunCard& card, RoomAddress address) {
  const std::scoped_lock lock(mutex_);
  return entries_.size() < limits::rooms && entries_.emplace(card.id, Entry{card, address}).second;
}

void Directory::note_start(const RunId& id, WallTime now) {
  const std::scoped_lock lock(mutex_);
  Entry& entry = entries_.at(id);
  entry.started_at = now;
  if (!entry.card.on_show()) return;
  by_start_.emplace(std::pair(now, id), &entry.card);
  ++started_by_game_[entry.card.game];
}

void Directory::remove(const RunId& id) {
  const std::scoped_lock lock(mutex_);
  const Entry& entry = entries_.at(id);
  if (entry.started_at && entry.card.on_show()) {
    by_start_.erase({*entry.started_at, id});
    --started_by_game_[entry.card.game];
  }
  entries_.erase(id);
}

std::optional<Directory::Entry> Directory::find(const RunId& id) const {
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(id);
  return found == entries_.end() ? std::nullopt : std::optional(found->second);
}

Directory::Playing Directory::playing(const std::optional<std::string>& game,
                                      std::size_t limit) const {
  const std::scoped_lock lock(mutex_);
  Playing playing;
  for (const auto& [id, count] : started_by_game_) {
    if (!game || id == *game) playing.count += count;
  }
  for (const auto& [start, card] : by_start_) {
    if (playing.oldest.size() == std::min(limit, playing.count)) break;
    if (!game || card->game == *game) playing.oldest.push_back({*card, start.first});
  }
  return playing;
}

}  // namespace tickproof
