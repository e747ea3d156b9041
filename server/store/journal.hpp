#pragma once

#include <map>

#include "protocol/records.hpp"
#include "server/store/store.hpp"
#include "sim/core/descriptor.hpp"

namespace tickproof {

/// How far a live run has come.
struct Bookmark {
  Millis t = 0;
  std::int64_t ack = 0;
  bool begun = false;
  /// At its player's wish.
  bool paused = false;
  std::vector<Millis> pauses;
  /// How many inputs are in pieces, and the JSON list of those that follow them.
  std::size_t filed_inputs = 0;
  std::string latest_inputs = "[]";
};

/// JSON lists of inputs, as in a replay, each by how many inputs came before it.
using Pieces = std::map<std::size_t, std::string>;

/// What a room has to add to the journal.
struct Report {
  Bookmark bookmark;
  Pieces pieces;
};

struct JournalledRun {
  /// Without what `replay` says: game, rules, config and commitment.
  RunCard card;
  std::string resume_hash;
  Bookmark bookmark;
  /// Up to the bookmark, and with no claims. Null if the rows are damaged.
  JsonDocument replay;
};

/// One list of all their inputs. Null if one is damaged or missing.
JsonDocument join(const Pieces& pieces);

/// The runs under way, as far as they would outlive the process.
namespace stored {

void open_journal(Transaction& db, const RunCard& card, const RunSpec& spec,
                  const std::string& resume_hash);
/// Does nothing for a run that has left the journal. The same report twice does no harm.
void add_report(Transaction& db, const RunId& id, const Report& report);
void close_journal(Transaction& db, const RunId& id);
Pieces pieces_of(Transaction& db, const RunId& id);
std::vector<JournalledRun> journalled_runs(Transaction& db);

}  // namespace stored
}  // namespace tickproof
