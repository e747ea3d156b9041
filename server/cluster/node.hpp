#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <set>
#include <vector>

#include "server/cluster/arrivals.hpp"
#include "server/store/custody.hpp"

namespace tickproof {

struct Arcade;
class RoomHost;

/// This process, as one of several on a shared database. Nodes never speak to each other: each
/// shows the database that it lives, keeps its rooms in step with what the journal says it holds,
/// and adopts the runs of those that have died. On SQLite it does nothing.
///
/// It has the envoy's loop to itself, since it waits for the store.
class Node {
 public:
  explicit Node(Arcade& arcade);

  [[nodiscard]] const NodeId& id() const { return id_; }

  /// Before any run is admitted. It may throw `StoreError`.
  void join(std::vector<RoomHost*> hosts);
  /// Once the journal is written and the loop has stopped: frees its runs at once.
  void leave();

  /// From any thread: something is asked about one of its runs.
  void wake();
  /// From any thread. See `Arrivals::await`.
  void fetch(const message::Resume& resume, RoomHost& home, Arrivals::Answer answer);

 private:
  /// Another node's count, and for how many of this one's beats it has stood still.
  struct Pulse {
    std::int64_t beats = 0;
    int missed = 0;
  };

  void attend();
  void beat();
  void watch_others(const std::map<NodeId, NodeRow>& nodes);
  /// Gives the runs that it holds and has no room for.
  std::vector<Custody> keep_rooms_in_step();
  void take_up_again(const std::vector<Custody>& roomless);

  Arcade* arcade_;
  NodeId id_;
  std::string offer_;
  Arrivals arrivals_;
  std::atomic<bool> summoned_ = false;
  Millis next_beat_ = 0;
  Millis next_sweep_ = 0;
  bool failing_ = false;
  std::map<NodeId, Pulse> pulses_;
  /// For how many beats each run has had no room.
  std::map<RunId, int> roomless_;
};

}  // namespace tickproof
