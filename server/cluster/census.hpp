#pragma once

#include <map>
#include <mutex>

#include "server/store/custody.hpp"

namespace tickproof {

struct Arcade;

/// Who is playing on the other nodes. Counting them takes a pass over the whole journal, so a large
/// count is kept for a while. Any thread but a tick thread may ask.
class Census {
 public:
  explicit Census(Arcade& arcade) : arcade_(&arcade) {}

  /// It may throw `StoreError`.
  stored::PlayingElsewhere playing(const std::optional<std::string>& game, std::size_t limit);

 private:
  struct Kept {
    stored::PlayingElsewhere playing;
    Millis until = 0;
  };

  Arcade* arcade_;
  std::mutex mutex_;
  std::map<std::pair<std::optional<std::string>, std::size_t>, Kept> kept_;
};

}  // namespace tickproof
