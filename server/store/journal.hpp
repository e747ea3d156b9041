#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "protocol/records.hpp"
#include "protocol/server_messages.hpp"
#include "server/store/nodes.hpp"
#include "server/store/store.hpp"
#include "sim/core/descriptor.hpp"

namespace tickproof {

/// How often a run has been taken out of the journal to be played on. Every write about the run
/// gives it, so that a node which has lost the run can change nothing.
using Tenure = std::int64_t;

/// Why a run is to end before its player ends it. The journal stores these numbers.
enum class StopCause : std::uint8_t {
  /// As if by `quit`: its time is up, or the organiser has ended it.
  ended = 1,
  released = 2,
  removed = 3,
  disqualified = 4,
  banned = 5,
  /// It prepares a setup for an entrant whom its account no longer holds.
  replaced = 6,
};

/// How far a live run has come.
struct Bookmark {
  Millis t = 0;
  std::int64_t ack = 0;
  bool begun = false;
  std::optional<message::PauseCause> pause = std::nullopt;
  std::vector<Millis> pauses;
  /// How many inputs are in pieces, and the JSON list of those that follow them.
  std::size_t filed_inputs = 0;
  std::string latest_inputs = "[]";
  Tenure tenure = 0;
};

/// What goes with a run from one node to the next, so that its player gains no time by moving.
struct Handover {
  WallTime at = 0;
  /// How long it had been paused, or without an input.
  Millis idle_ms = 0;
  /// If its clock is not stopped: what was left of a countdown.
  std::optional<Millis> starts_in_ms = std::nullopt;
};

/// JSON lists of inputs, as in a replay, each by how many inputs came before it.
using Pieces = std::map<std::size_t, std::string>;

/// What a room has to add to the journal.
struct Report {
  Bookmark bookmark;
  Pieces pieces;
  std::optional<WallTime> playing_since = std::nullopt;
  /// With this, the node lets go of the run.
  std::optional<Handover> handover = std::nullopt;
};

using Reports = std::unordered_map<RunId, Report>;

struct JournalledRun {
  /// If `replay` is null, it lacks rules, config and commitment.
  RunCard card;
  std::string resume_hash;
  Bookmark bookmark;
  std::optional<Handover> handover;
  /// Up to the bookmark, and with no claims. Null if the rows are damaged.
  JsonDocument replay;
};

/// A run's bookmark, and its inputs from some piece on.
struct JournalTail {
  Bookmark bookmark;
  /// Null if the rows are damaged.
  JsonDocument inputs;
};

/// One list of all their inputs. Null if one is damaged, or missing from `first` on.
JsonDocument join(const Pieces& pieces, std::size_t first = 0);

/// The runs under way, as far as they would outlive the process.
namespace stored {

/// Its tenure is 0.
void open_journal(Transaction& db, const RunCard& card, const RunSpec& spec,
                  const std::string& resume_hash, const NodeId& node);
/// Skips a run that has left the journal, or that tenure. The same report twice does no harm.
void add_reports(Transaction& db, const Reports& reports);
/// False if the run is not there under that tenure.
bool close_journal(Transaction& db, const RunId& id, Tenure tenure);

Pieces pieces_of(Transaction& db, const RunId& id, std::size_t first);
std::optional<JournalTail> tail_of(Transaction& db, const RunId& id, std::size_t first);
std::optional<JournalledRun> journalled_run(Transaction& db, const RunId& id);
std::optional<RunCard> journalled_card(Transaction& db, const RunId& id);
std::vector<RunId> live_runs_of(Transaction& db, const PlayerId& player);
/// Those that prepare a setup in that tournament.
std::vector<RunId> preparing_runs_of(Transaction& db, const PlayerId& player,
                                     const TournamentId& tournament);

/// These three tell the run's room, once the write is committed. No token has an empty hash.
void set_resume_hash(Transaction& db, const RunId& id, const std::string& hash);
void set_player_of_live_run(Transaction& db, const RunId& id, const PlayerId& player);
void set_name_in_live_run(Transaction& db, const RunId& id, const std::string& name);

}  // namespace stored
}  // namespace tickproof
