#pragma once

#include "server/live/room_host.hpp"
#include "server/live/room_reconciler.hpp"

namespace tickproof {

/// Takes runs from the journal for this node, and opens rooms for them: those that have no living
/// owner, and those whose players have come here. Except for `await`, it is used only on the
/// cluster loop. Calls may throw `StoreError`.
class RunAdopter {
 public:
  struct Dependencies {
    const Catalogue& catalogue;
    const Clock& clock;
    Store& store;
    Workers& queries;
    const RoomDirectory& directory;
    RoomReconciler& reconciler;
  };
  /// With no failure, the run is in the directory.
  using Answer = std::function<void(std::optional<Failure>)>;

  RunAdopter(Loop& loop, const Dependencies& uses, NodeId node)
      : loop_(&loop), uses_(uses), node_(std::move(node)) {}

  /// Takes up to `most` runs, and has their rooms open when it returns. Call it before any thread
  /// runs.
  void start(std::vector<RoomHost*> hosts, std::size_t most);
  /// Takes some of the runs that have no living owner.
  void adopt() { take(stored::Free::all); }
  void seize(const RunId& run, FencingToken fencing_token);

  /// Asks the run's node to hand it over, for a player who has come here to resume it, and calls
  /// `on_waiting` on the loop. Any thread may call it. `answer` is called once, on any thread.
  void await(const message::Resume& resume, RoomHost& home, Answer answer, Task on_waiting);
  [[nodiscard]] bool has_waiting_players() const { return !players_.empty(); }
  /// Takes the runs that players are waiting for, once their nodes have let them go or have had
  /// `limits::handover_ms` to do so.
  void serve_waiting_players();
  void refuse_waiting_players();

  [[nodiscard]] bool is_opening(const RunId& run) const { return opening_.contains(run); }
  [[nodiscard]] bool is_unplayable(const RunId& run) const { return unplayable_.contains(run); }

 private:
  struct WaitingPlayer {
    /// The fencing token that the run had when it was asked for.
    FencingToken fencing_token = 0;
    Millis until = 0;
    RoomHost* home = nullptr;
    Answer answer;
    bool has_tried = false;
  };

  /// Gives the fencing token that the run had when it was asked for.
  Result<FencingToken> ask_for(const message::Resume& resume);
  void take(stored::Free which);
  void open(JournalledRun run);
  void finish_opening(const RunId& id, bool is_playable);
  /// False if the player must go on waiting.
  bool try_to_answer(const RunId& run, WaitingPlayer& player);

  Loop* loop_;
  Dependencies uses_;
  NodeId node_;
  std::vector<RoomHost*> hosts_;
  std::size_t dealt_ = 0;
  std::multimap<RunId, WaitingPlayer> players_;
  std::set<RunId> opening_;
  std::set<RunId> unplayable_;
};

}  // namespace tickproof
