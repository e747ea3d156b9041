#include "server/boards/ledger.hpp"

#include <spdlog/spdlog.h>

#include "server/store/attempts.hpp"
#include "server/store/journal.hpp"
#include "server/store/levels.hpp"
#include "server/store/players.hpp"
#include "server/store/rivals.hpp"
#include "server/store/runs.hpp"
#include "server/store/tickets.hpp"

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

}  // namespace

StoredRun finished_run(RunCard card, const Match& match, WallTime finished_at) {
  const RunSpec& spec = match.spec();
  const Position& last = match.position();
  RunResult result{spec.seed,   last.outcome(), last.now(), std::string(name_of(last.end_reason())),
                   finished_at, std::nullopt};
  result.pauses = last.pauses();
  if (last.hinted()) card.kind = run_kind::practice;
  if (card.kind == run_kind::practice) {
    for (SeatOutcome& seat : result.outcome) seat.ranked = false;
  }
  if (result.outcome[player_seat].ranked && (!card.tournament || card.tournament->boarded)) {
    result.board = board_of(*spec.game, spec.rules, card.preset, spec.config, card.kind).id;
  }
  return {std::move(card), std::move(result)};
}

Failure account_gone() {
  return {"unauthorized", "the account was deleted, so the run is not kept"};
}

Failure tournament_gone() {
  return {"not_running", "the tournament is over, so the run is not kept"};
}

Ledger::Ledger(const Catalogue& catalogue, Store& store, Boards& boards, Changes& changes)
    : catalogue_(&catalogue), store_(&store), boards_(&boards), changes_(&changes) {
  store.read(stored::each_ranked_run, [&](const RankedRun& run) { boards.add(run); });
}

std::optional<Failure> Ledger::add_run(const StoredRun& run, const std::string& replay,
                                       const std::optional<TicketId>& ticket,
                                       std::span<const RecordedRival> rivals) {
  const auto& [card, result] = run;
  const std::optional<Level> level = level_solved_by(*catalogue_, run);
  const auto lock = in_turn<std::shared_lock<std::shared_mutex>>();
  // The card has the player as they were when the run began.
  const auto player = store_->write([&](Transaction& db) -> Result<Player> {
    const auto account = stored::account(db, run.card.player.id);
    if (!account) return account_gone();
    // A commit that was reported as failed may have held all the same.
    if (!ticket && stored::run(db, run.card.id)) return account->player;
    if (ticket && stored::ticket(db, *ticket).value_or(Ticket{}).run) {
      return Failure{"ticket_used", "the ticket was used meanwhile"};
    }
    const std::string claim = ticket.value_or(run.card.id);
    if (run.card.tournament && !stored::is_open_attempt(db, claim)) return tournament_gone();
    stored::add_run(db, run, replay);
    stored::close_journal(db, run.card.id);
    if (run.card.tournament) stored::close_attempt(db, claim, run.card.id);
    for (const RecordedRival& rival : rivals) stored::keep_rival(db, run, rival);
    if (level) stored::keep_solution(db, run, *level);
    if (ticket) stored::use_ticket(db, *ticket, run.card.id);
    return account->player;
  });
  if (!player) return player.error();

  const SeatOutcome& own = result.outcome[player_seat];
  spdlog::info("run {} stored: {} {} {}, score {} by {}", card.id, card.game, card.preset,
               card.kind, own.score, quote(player->name));
  const bool is_best =
      result.board && !player->banned &&
      boards_->add({{*result.board, card.game, card.preset, card.rules, card.kind},
                    {own.score, own.tiebreak, result.finished_at, card.id, player->id},
                    player->bot});
  announce(player->id, is_best ? Boards::Games{card.game} : Boards::Games{});
  if (card.tournament) announce({card.tournament->id});
  return std::nullopt;
}

std::optional<Failure> Ledger::recount(const PlayerId& player, const Write& write) {
  const auto lock = in_turn<std::unique_lock<std::shared_mutex>>();
  std::vector<TournamentId> entered;
  const auto runs = store_->write([&](Transaction& db) -> Result<std::vector<RankedRun>> {
    entered = stored::note_change_to_entries(db, player);
    if (auto failure = write(db)) return *failure;
    return stored::ranked_runs_of(db, player);
  });
  if (!runs) return runs.error();
  announce(player, boards_->replace(player, *runs));
  announce(entered);
  changes_->announce(topic::playing());
  return std::nullopt;
}

std::optional<Failure> Ledger::amend(const PlayerId& player, const Write& write) {
  const auto lock = in_turn<std::unique_lock<std::shared_mutex>>();
  std::vector<TournamentId> entered;
  const auto is_bot = store_->write([&](Transaction& db) -> Result<bool> {
    entered = stored::note_change_to_entries(db, player);
    if (auto failure = write(db)) return *failure;
    return stored::account(db, player).value_or(Account{}).player.bot;
  });
  if (!is_bot) return is_bot.error();
  announce(player, boards_->set_bot(player, *is_bot));
  announce(entered);
  changes_->announce(topic::playing());
  return std::nullopt;
}

void Ledger::announce(const PlayerId& player, const Boards::Games& games) {
  for (const std::string& game : games) changes_->announce(topic::boards(game));
  changes_->announce(topic::player(player));
}

void Ledger::announce(const std::vector<TournamentId>& tournaments) {
  for (const TournamentId& id : tournaments) changes_->announce(topic::tournament(id));
}

}  // namespace tickproof
