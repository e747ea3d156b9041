#include "server/live/remote_run_count.hpp"

namespace tickproof {
namespace {

/// Smaller counts are not cached. With so few runs, a page that was told of a change and read a
/// stale count would wait long for the next change to correct it.
constexpr std::size_t large_count = 1000;
constexpr Millis kept_ms = 5000;

}  // namespace

stored::PlayingElsewhere RemoteRunCount::playing(const std::optional<std::string>& game,
                                                 std::size_t limit) {
  const Millis now = clock_->steady();
  std::unique_lock lock(mutex_);
  if (const auto kept = kept_.find({game, limit}); kept != kept_.end()) {
    if (now < kept->second.until) return kept->second.playing;
    // While this caller counts again, other callers keep getting the old count.
    kept->second.until = now + kept_ms;
  }
  lock.unlock();
  auto playing = store_->read(stored::playing_elsewhere, node_, game, limit);
  lock.lock();
  if (playing.count < large_count) {
    kept_.erase({game, limit});
  } else {
    kept_[{game, limit}] = {playing, now + kept_ms};
  }
  return playing;
}

}  // namespace tickproof
