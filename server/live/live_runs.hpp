#pragma once

#include "server/live/remote_run_count.hpp"
#include "server/live/room_directory.hpp"

namespace tickproof {

/// Answers questions about the runs under way on any node: this node's from its directory, and the
/// others' from the journal. Calls block, and may throw `StoreError`.
class LiveRuns {
 public:
  LiveRuns(Store& store, const RoomDirectory& directory, const Clock& clock, const NodeId& node)
      : store_(&store), directory_(&directory), node_(node), remote_(store, clock, node) {}

  /// A run stays under way until it is stored, so ask this first and the store second.
  std::optional<RunCard> find(const RunId& id);
  /// Gives what `RoomDirectory::playing` does, but for all nodes together.
  RoomDirectory::Playing playing(const std::optional<std::string>& game, std::size_t limit);
  /// Gives a test of whether a run of that tournament has begun and has its player.
  std::function<bool(const RunId&)> playing_in(const TournamentId& tournament);

 private:
  Store* store_;
  const RoomDirectory* directory_;
  NodeId node_;
  RemoteRunCount remote_;
};

}  // namespace tickproof
