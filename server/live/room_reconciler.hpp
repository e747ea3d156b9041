#pragma once

#include <mutex>

#include "server/live/room_directory.hpp"
#include "server/store/ownership.hpp"

namespace tickproof {

/// Makes this node's rooms agree with the journal, which says whether a run is to stop, has another
/// player or resume token, or belongs to another node. Any thread but a tick thread may use it, and
/// calls may throw `StoreError`.
class RoomReconciler {
 public:
  RoomReconciler(Store& store, const RoomDirectory& directory, NodeId node)
      : store_(&store), directory_(&directory), node_(std::move(node)) {}

  /// Reconciles one run, as after a notice about it. False if the run has no room here.
  bool reconcile(const RunId& id);
  /// Looks for rooms that are to stop or move, or whose runs are gone, in case a notice was lost or
  /// came before the room was open. Gives the runs that this node owns and has no room for.
  std::vector<RunOwnership> reconcile_all();

 private:
  Store* store_;
  const RoomDirectory* directory_;
  NodeId node_;
  /// Held from reading a run to telling its room, so that older news never follows newer.
  std::mutex in_order_;
};

}  // namespace tickproof
