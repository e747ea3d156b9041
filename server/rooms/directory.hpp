#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <vector>

#include "protocol/records.hpp"

namespace tickproof {

class RoomHost;

/// A room, as other threads may refer to it.
struct RoomAddress {
  RoomHost* host = nullptr;
  std::uint64_t number = 0;
};

/// The runs that are being played, on any thread. A run stays here until it is in the store, so
/// whoever looks here first and there second cannot miss it.
class Directory {
 public:
  struct Entry {
    RunCard card;
    RoomAddress address;
    /// Absent while the clock holds at 0.
    std::optional<WallTime> started_at = std::nullopt;
  };

  struct Playing {
    std::size_t count = 0;
    std::vector<PlayingRun> oldest;
  };

  /// False if the server has all the rooms that it may.
  [[nodiscard]] bool add(const RunCard& card, RoomAddress address);
  void note_start(const RunId& id, WallTime now);
  void remove(const RunId& id);

  [[nodiscard]] std::optional<Entry> find(const RunId& id) const;
  /// The runs on show whose clocks have started, of one game or of all.
  [[nodiscard]] Playing playing(const std::optional<std::string>& game, std::size_t limit) const;

 private:
  mutable std::mutex mutex_;
  std::unordered_map<RunId, Entry> entries_;
  std::map<std::pair<WallTime, RunId>, const RunCard*> by_start_;
  /// Tick threads wait on the mutex, so counting must not take a walk over every run.
  std::map<std::string, std::size_t> started_by_game_;
};

}  // namespace tickproof
