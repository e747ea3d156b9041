#pragma once

#include "protocol/records.hpp"
#include "server/store/store.hpp"
#include "sim/core/descriptor.hpp"

namespace tickproof {

/// How far a live run has come, apart from its inputs.
struct Bookmark {
  Millis t = 0;
  std::int64_t ack = 0;
  bool begun = false;
  /// At its player's wish.
  bool paused = false;
  std::vector<Millis> pauses;
};

/// What a room has to add to the journal.
struct Report {
  struct Inputs {
    /// How many came before these.
    std::size_t place = 0;
    /// JSON text, as in a replay.
    std::string list;
  };

  Bookmark bookmark;
  std::vector<Inputs> inputs;
};

struct JournalledRun {
  /// Without what `replay` says: game, rules, config and commitment.
  RunCard card;
  std::string resume_hash;
  Bookmark bookmark;
  /// Up to the bookmark, and with no claims. Null if the rows are damaged.
  JsonDocument replay;
};

/// The runs under way, as far as they would outlive the process.
namespace stored {

void open_journal(Transaction& db, const RunCard& card, const RunSpec& spec,
                  const std::string& resume_hash);
/// Does nothing for a run that has left the journal. The same report twice does no harm.
void add_report(Transaction& db, const RunId& id, const Report& report);
void close_journal(Transaction& db, const RunId& id);
std::vector<JournalledRun> journalled_runs(Transaction& db);

}  // namespace stored
}  // namespace tickproof
