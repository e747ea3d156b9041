#pragma once

#include <map>
#include <mutex>

#include "server/base/clock.hpp"
#include "server/store/ownership.hpp"

namespace tickproof {

/// Counts and lists the runs that are being played on the other nodes. Counting takes a pass over
/// the whole journal, so a large count is cached for a while. Any thread but a tick thread may ask.
class RemoteRunCount {
 public:
  RemoteRunCount(Store& store, const Clock& clock, NodeId node)
      : store_(&store), clock_(&clock), node_(std::move(node)) {}

  /// It may throw `StoreError`.
  stored::PlayingElsewhere playing(const std::optional<std::string>& game, std::size_t limit);

 private:
  struct Kept {
    stored::PlayingElsewhere playing;
    Millis until = 0;
  };

  Store* store_;
  const Clock* clock_;
  NodeId node_;
  std::mutex mutex_;
  std::map<std::pair<std::optional<std::string>, std::size_t>, Kept> kept_;
};

}  // namespace tickproof
