#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <unordered_map>
#include <vector>

#include "protocol/records.hpp"
#include "server/store/journal.hpp"

namespace tickproof {

class RoomHost;

/// A room, as other threads may refer to it.
struct RoomAddress {
  RoomHost* host = nullptr;
  std::uint64_t number = 0;
};

struct Presence {
  [[nodiscard]] bool playing() const { return begun && seated; }
  friend bool operator==(const Presence&, const Presence&) = default;

  bool begun = false;
  bool seated = true;
};

/// The runs that are being played, on any thread. A run stays here until it is in the store, so
/// whoever looks here first and there second cannot miss it.
class Directory {
 public:
  struct Entry {
    RunCard card;
    RoomAddress address;
    Presence presence;
    /// When its clock started or, until then, when it was opened.
    WallTime started_at = 0;
    Tenure tenure = 0;
    std::string resume_hash;
  };

  struct Whereabouts {
    RoomAddress address;
    Tenure tenure = 0;
  };

  struct Playing {
    std::size_t count = 0;
    std::vector<PlayingRun> oldest;
  };

  /// Gives the room, if any, that must now end to make way: one that its player has left. Fails
  /// with `busy` or `too_many_runs`.
  Result<std::optional<RoomAddress>> add(Entry entry, std::size_t most_per_player);
  /// Gives its `started_at`.
  WallTime note(const RunId& id, Presence presence, WallTime now);
  void reassign(const RunId& id, const Player& player, const std::string& resume_hash);
  void remove(const RunId& id);

  [[nodiscard]] std::optional<Entry> find(const RunId& id) const;
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] std::unordered_map<RunId, Whereabouts> rooms() const;
  /// The runs on show that have begun and have their player, of one game or of all.
  [[nodiscard]] Playing playing(const std::optional<std::string>& game, std::size_t limit) const;

 private:
  [[nodiscard]] const Entry* oldest_left(const std::set<RunId>& runs) const;
  void disown(const RunCard& card);
  void list(const Entry& entry);
  void unlist(const Entry& entry);

  mutable std::mutex mutex_;
  std::unordered_map<RunId, Entry> entries_;
  std::unordered_map<PlayerId, std::set<RunId>> by_player_;
  std::map<std::pair<WallTime, RunId>, const RunCard*> by_start_;
  /// Tick threads wait on the mutex, so counting must not take a walk over every run.
  std::map<std::string, std::size_t> started_by_game_;
};

}  // namespace tickproof
