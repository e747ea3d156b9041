#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/store/journal.hpp"

namespace tickproof {

/// Who has a run of the journal, and what is asked of them.
struct Custody {
  RunId run;
  Tenure tenure = 0;
  std::optional<NodeId> node;
  /// A living node, other than that one, to which the run's player has come.
  std::optional<NodeId> heir;
  std::optional<StopCause> stopping;
  std::string resume_hash;
};

namespace stored {

std::optional<Custody> custody_of(Transaction& db, const RunId& id);
std::vector<Custody> runs_held_by(Transaction& db, const NodeId& node);

/// Summons the run's node.
void ask_for_run(Transaction& db, const Custody& run, const NodeId& heir);
/// Its room hears of it once the write is committed. False if the journal has no such run.
bool ask_to_stop(Transaction& db, const RunId& id, StopCause cause = StopCause::ended);

/// Which of the runs that no living node has.
enum class Free : std::uint8_t {
  /// Those that this node has asked for.
  asked_for,
  /// Those too that no other has asked for.
  all,
};
/// Takes them under a new tenure. Nodes that do so together get different ones.
std::vector<JournalledRun> take_free_runs(Transaction& db, const NodeId& node, Free which,
                                          std::size_t most);
/// Takes the run from whoever has it, if that is still under this tenure.
std::optional<JournalledRun> seize_run(Transaction& db, const NodeId& node, const RunId& id,
                                       Tenure tenure);

/// The runs on show that other living nodes are playing: how many, and the oldest.
struct PlayingElsewhere {
  std::size_t count = 0;
  std::vector<PlayingRun> oldest;
};
PlayingElsewhere playing_elsewhere(Transaction& db, const NodeId& here,
                                   const std::optional<std::string>& game, std::size_t limit);
std::set<RunId> playing_elsewhere_in(Transaction& db, const NodeId& here,
                                     const TournamentId& tournament);

}  // namespace stored
}  // namespace tickproof
