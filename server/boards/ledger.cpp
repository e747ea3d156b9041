#include "server/boards/ledger.hpp"

#include <spdlog/spdlog.h>

#include "server/boards/boards.hpp"
#include "server/changes.hpp"
#include "server/rooms/run_result.hpp"
#include "server/store/attempts.hpp"
#include "server/store/journal.hpp"
#include "server/store/levels.hpp"
#include "server/store/players.hpp"
#include "server/store/rivals.hpp"
#include "server/store/runs.hpp"
#include "server/store/tickets.hpp"
#include "server/store/tournaments.hpp"

namespace tickproof {
namespace {

/// A hint or a seed of one's own takes the rank away, but the level is solved all the same.
std::optional<Level> level_solved_by(const Catalogue& catalogue, const StoredRun& run) {
  const auto choice = catalogue.choose(run.card.game, run.card.preset);
  const bool finished = run.result.reason == name_of(EndReason::finished);
  if (!finished || !choice || !choice->preset->group) return std::nullopt;
  const Descriptor& game = *choice->listing->game;
  const auto config = Config::from_text(game, run.card.config);
  if (!config || config->fingerprint() != choice->preset->config.fingerprint()) return std::nullopt;
  return Level{config->fingerprint(), game.score.better};
}

const std::string& claim_of(const RunCard& card, const Ledger::Warrant& warrant) {
  const auto* ticket = std::get_if<TicketId>(&warrant);
  return ticket != nullptr ? *ticket : card.id;
}

/// Checks the warrant, and takes a live run out of the journal.
std::optional<Failure> use_up(Transaction& db, const RunCard& card,
                              const Ledger::Warrant& warrant) {
  const auto* tenure = std::get_if<Tenure>(&warrant);
  const std::string& claim = claim_of(card, warrant);
  if (tenure == nullptr && stored::ticket(db, claim).value_or(Ticket{}).run) {
    return Failure{"ticket_used", "the ticket was used meanwhile"};
  }
  if (card.tournament && !stored::is_open_attempt(db, claim)) return tournament_gone();
  if (tenure != nullptr && !stored::close_journal(db, card.id, *tenure)) return run_has_moved();
  return std::nullopt;
}

void post_notices_of(Transaction& db, const StoredRun& run) {
  if (run.result.board) db.post({Notice::Kind::run, run.card.id});
  db.post(topic::notice(topic::player(run.card.player.id)));
  if (const auto& tie = run.card.tournament) db.post(topic::notice(topic::tournament(tie->id)));
}

}  // namespace

StoredRun finished_run(RunCard card, const Match& match, WallTime finished_at) {
  const RunSpec& spec = match.spec();
  StoredRun run = with_result(std::move(card), match, finished_at);
  const auto& tie = run.card.tournament;
  if (run.result.outcome[player_seat].ranked && (!tie || tie->boarded)) {
    run.result.board =
        board_of(*spec.game, spec.rules, run.card.preset, spec.config, run.card.kind).id;
  }
  return run;
}

Failure account_gone() {
  return {"unauthorized", "the account was deleted, so the run is not kept"};
}

Failure tournament_gone() {
  return {"not_running", "the tournament is over, so the run is not kept"};
}

Failure run_has_moved() { return {"moved", "another node has taken the run"}; }

std::optional<Failure> Ledger::add_run(const StoredRun& run, const std::string& replay,
                                       const Warrant& warrant,
                                       std::span<const RecordedRival> rivals) {
  const RunCard& card = run.card;
  const std::optional<Level> level = level_solved_by(*catalogue_, run);
  const auto* ticket = std::get_if<TicketId>(&warrant);
  auto failure = store_->write([&](Transaction& db) -> std::optional<Failure> {
    stored::take_turn_on_player(db, card.player.id);
    if (card.tournament) stored::take_turn_on_tournament(db, card.tournament->id);
    if (!stored::account(db, card.player.id)) return account_gone();
    if (const auto earlier = ticket != nullptr ? std::nullopt : stored::replay(db, card.id)) {
      // A commit that was reported as failed may have held all the same.
      if (*earlier != replay) return run_has_moved();
      post_notices_of(db, run);
      return std::nullopt;
    }
    if (auto refusal = use_up(db, card, warrant)) return refusal;
    stored::add_run(db, run, replay);
    if (card.tournament) stored::close_attempt(db, claim_of(card, warrant), card.id);
    for (const RecordedRival& rival : rivals) stored::keep_rival(db, run, rival);
    if (level) stored::keep_solution(db, run, *level);
    if (ticket != nullptr) stored::use_ticket(db, *ticket, card.id);
    post_notices_of(db, run);
    return std::nullopt;
  });
  if (failure) return failure;
  spdlog::info("run {} stored: {} {} {}, score {} by player {}", card.log_name(), card.game,
               card.preset, card.kind, run.result.outcome[player_seat].score, card.player.id);
  bulletin_->try_to_catch_up();
  return std::nullopt;
}

std::optional<Failure> Ledger::recount(const PlayerId& player, const Write& write) {
  return change_player({Notice::Kind::runs_of_player, player}, write);
}

std::optional<Failure> Ledger::amend(const PlayerId& player, const Write& write) {
  return change_player({Notice::Kind::account, player}, write);
}

std::optional<Failure> Ledger::change_player(const Notice& notice, const Write& write) {
  const PlayerId& player = notice.subject;
  auto failure = store_->write([&](Transaction& db) -> std::optional<Failure> {
    stored::take_turn_on_player(db, player);
    const std::vector<TournamentId> entered = stored::note_change_to_entries(db, player);
    if (auto refusal = write(db)) return refusal;
    db.post(notice);
    db.post(topic::notice(topic::player(player)));
    db.post(topic::notice(topic::playing()));
    for (const TournamentId& id : entered) db.post(topic::notice(topic::tournament(id)));
    return std::nullopt;
  });
  bulletin_->try_to_catch_up();
  return failure;
}

}  // namespace tickproof
