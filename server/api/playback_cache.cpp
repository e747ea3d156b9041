#include "server/api/playback_cache.hpp"

#include <algorithm>

#include "server/base/limits.hpp"

namespace tickproof {

PlaybackCache::Found PlaybackCache::wrap(Verdict match) {
  if (!match) return match.error();
  return std::make_shared<Entry>(std::move(*match));
}

PlaybackCache::Found PlaybackCache::run(const RunId& id, const Load& load) {
  std::unique_lock lock(mutex_);
  if (auto kept = recent_run(id)) return kept;
  lock.unlock();
  Found loaded = wrap(load());
  if (!loaded) return loaded;

  lock.lock();
  if (auto kept = recent_run(id)) return kept;
  runs_.emplace_front(id, *loaded);
  if (runs_.size() > limits::cached_playbacks) runs_.pop_back();
  return loaded;
}

PlaybackCache::Found PlaybackCache::demo(const Preset& preset, const Load& load) {
  std::unique_lock lock(mutex_);
  if (const auto kept = demos_.find(&preset); kept != demos_.end()) return kept->second;
  lock.unlock();
  Found loaded = wrap(load());
  if (!loaded) return loaded;

  lock.lock();
  return demos_.emplace(&preset, *loaded).first->second;
}

std::shared_ptr<PlaybackCache::Entry> PlaybackCache::recent_run(const RunId& id) {
  const auto kept = std::ranges::find(runs_, id, &decltype(runs_)::value_type::first);
  if (kept == runs_.end()) return nullptr;
  runs_.splice(runs_.begin(), runs_, kept);
  return kept->second;
}

}  // namespace tickproof
