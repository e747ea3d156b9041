#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "protocol/client_messages.hpp"
#include "server/executors.hpp"
#include "server/store/custody.hpp"

namespace tickproof {

struct Arcade;
class RoomHost;

/// Brings runs of the journal to this node, and opens rooms for them. But for `await`, it is used
/// on the envoy's loop alone, and calls may throw `StoreError`.
class Arrivals {
 public:
  /// With no failure, the run is in the directory.
  using Answer = std::function<void(std::optional<Failure>)>;

  explicit Arrivals(Arcade& arcade) : arcade_(&arcade) {}

  void deal_to(std::vector<RoomHost*> hosts) { hosts_ = std::move(hosts); }

  /// From any thread: a player has come here for a run that is elsewhere. Asks its node for it, and
  /// calls `on_waiting` on the loop. `answer` is called once, on any thread.
  void await(const message::Resume& resume, RoomHost& home, Answer answer, Task on_waiting);
  [[nodiscard]] bool has_players() const { return !players_.empty(); }
  /// Takes their runs once those are let go, or when their nodes have had their time.
  void see_to_players();
  void turn_away_players();

  /// Some of the runs that no node has.
  void adopt();
  void seize(const RunId& run, Tenure tenure);

  [[nodiscard]] bool is_on_its_way(const RunId& run) const { return on_their_way_.contains(run); }
  [[nodiscard]] bool is_unplayable(const RunId& run) const { return unplayable_.contains(run); }

 private:
  struct Waiting {
    /// The run's, when it was asked for.
    Tenure tenure = 0;
    Millis until = 0;
    RoomHost* home = nullptr;
    Answer answer;
    bool has_tried = false;
  };

  void take(stored::Free which);
  void open(JournalledRun run);
  /// False if they are to wait on.
  bool settle(const RunId& run, Waiting& player);

  Arcade* arcade_;
  std::vector<RoomHost*> hosts_;
  std::size_t dealt_ = 0;
  std::multimap<RunId, Waiting> players_;
  std::set<RunId> on_their_way_;
  std::set<RunId> unplayable_;
};

}  // namespace tickproof
