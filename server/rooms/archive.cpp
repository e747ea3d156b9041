#include "server/rooms/archive.hpp"

#include <spdlog/spdlog.h>

#include "protocol/server_messages.hpp"
#include "replays/reader.hpp"
#include "server/arcade.hpp"
#include "server/rooms/admission.hpp"
#include "server/store/custody.hpp"
#include "server/store/players.hpp"
#include "server/store/runs.hpp"
#include "server/tournaments/playing.hpp"
#include "server/tournaments/setups.hpp"
#include "sim/core/duel.hpp"

namespace tickproof {
namespace {

std::vector<RecordedRival> rivals_left_by(const Match& match, const StoredRun& run) {
  const Rivals* rivals = match.spec().game->rivals;
  const bool counts = run.result.board && match.position().end_reason() == EndReason::finished;
  return rivals != nullptr && counts ? rivals->record(match) : std::vector<RecordedRival>();
}

/// A run that prepared a side is not kept. Its side is, unless it was quit.
std::string hand_in(Arcade& arcade, const StoredRun& run, const TournamentTie& tie,
                    const Match& match) {
  if (match.position().end_reason() != EndReason::finished) return message::prepared(run, "null");
  const std::string side = match.spec().game->duels->prepared(match);
  std::optional<Failure> failure;
  try {
    failure = hand_in_setup(arcade, tie.id, run.card.player, tie.round, **parse_json(side));
  } catch (const StoreError& error) {
    spdlog::error("cannot store the setup of run {}: {}", run.card.log_name(), error.what());
    failure = {"store_unavailable", "the server could not store this setup; hand it in again"};
  }
  return failure ? message::not_stored(*failure, run.card, "") : message::prepared(run, side);
}

/// The journal loses a run when its account or its tournament is deleted.
std::optional<Failure> restore_inputs(Arcade& arcade, const RunCard& card, Match& match) {
  const std::size_t evicted = match.inputs_evicted();
  if (evicted == 0) return std::nullopt;
  const JsonDocument filed = join(arcade.journal.pieces_of(card.id));
  std::vector<Input> inputs;
  if (filed && !read_inputs(*match.spec().game, *filed, inputs) && inputs.size() >= evicted) {
    match.restore_inputs(std::span(inputs).first(evicted));
    return std::nullopt;
  }
  if (!arcade.store.read(stored::account, card.player.id)) return account_gone();
  if (card.tournament) return tournament_gone();
  spdlog::error("run {} is lost: its journal is damaged", card.log_name());
  return Failure{"store_unavailable", "the server's record of this run is damaged, so it is lost"};
}

/// The ledger checks this too, but only once the journal has been read for evicted inputs.
bool has_moved(Arcade& arcade, const RunId& id, Tenure tenure, const Match& match) {
  return arcade.store.is_shared() && arcade.store.read([&](Transaction& db) {
    const auto held = stored::custody_of(db, id);
    return held ? held->tenure != tenure : match.inputs_evicted() > 0 && stored::run(db, id);
  });
}

}  // namespace

Archived archive(Arcade& arcade, const RunCard& card, Tenure tenure, Match& match,
                 WallTime finished_at) {
  const StoredRun run = finished_run(card, match, finished_at);
  std::string replay;
  std::optional<Failure> failure;
  try {
    if (has_moved(arcade, card.id, tenure, match)) return {};
    failure = restore_inputs(arcade, card, match);
    if (!failure && card.tournament && card.tournament->round > 0) {
      Packet answer = make_packet(hand_in(arcade, run, *card.tournament, match));
      arcade.journal.forget(card.id, tenure);
      return {std::move(answer)};
    }
    if (!failure) {
      replay = write_replay(record(match));
      failure = arcade.ledger.add_run(run, replay, tenure, rivals_left_by(match, run));
    }
  } catch (const StoreError& error) {
    spdlog::error("cannot store run {}: {}", card.log_name(), error.what());
    const Failure cause{"store_unavailable",
                        "the server could not store this run yet; it holds it, and will try again"};
    return {make_packet(message::not_stored(cause, card, replay)), true};
  }
  if (failure && failure->code == run_has_moved().code) return {};
  if (failure) {
    forfeit(arcade, card, tenure);
    return {make_packet(message::not_stored(*failure, card, replay))};
  }
  return {ended_message(arcade, run)};
}

Packet ended_message(Arcade& arcade, const StoredRun& run) {
  const RunCard& card = run.card;
  if (card.tournament) return make_packet(message::ended(run, settle_attempt(arcade, card)));

  const auto& board = run.result.board;
  const auto standing = board ? arcade.boards.standing(*board, card.player.id) : std::nullopt;
  return make_packet(message::ended(run, standing));
}

}  // namespace tickproof
