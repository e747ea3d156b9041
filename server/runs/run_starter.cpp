#include "server/runs/run_starter.hpp"

#include "server/base/limits.hpp"
#include "server/base/token.hpp"
#include "server/boards/board_label.hpp"
#include "server/players/players.hpp"
#include "server/store/attempts.hpp"
#include "server/store/journal.hpp"
#include "server/store/ownership.hpp"
#include "server/store/rivals.hpp"
#include "server/store/tournaments.hpp"
#include "sim/core/generator.hpp"

namespace tickproof {

Failure not_being_played() {
  return {"unknown_run", "no such run is being played; it may have ended"};
}

Result<Admission> RunStarter::start(const message::Start& start, const Player& player,
                                    const std::string& address) {
  if (auto banned = check_not_banned(player)) return *banned;
  std::string resume_token;
  const auto open = [&](Transaction& db, const RunCard& card, const RunSpec& spec) {
    resume_token = entropy_->token();
    stored::open_journal(db, card, spec, hash_token(resume_token), node_);
    if (limits_runs_) stored::stop_excess_parked_runs(db, player.id, limits::rooms_per_player);
  };
  Result<NewRun> run = start.tournament
                           ? attempts_->start_run({*start.tournament, start.game, start.preset,
                                                   player, address, entropy_->id()},
                                                  open)
                           : start_outside_tournament(start, player);
  if (!run) return run.error();
  if (!start.tournament) store_->write(open, run->card, run->match.spec());
  return Admission{std::move(run->card), std::move(run->match), std::move(resume_token), address};
}

bool RunStarter::is_slow(const message::Start& start) const {
  const auto choice = catalogue_->choose(start.game, start.preset);
  if (start.tournament || !choice || choice->listing->game->generator == nullptr) return false;
  const Result<RunSpec> outline = choice->outline(start.config.get(), {});
  return outline && awaits_generator(*outline->game, outline->config);
}

Result<std::string> RunStarter::renew_resume_token(const RunId& id, const Player& player) {
  if (auto banned = check_not_banned(player)) return *banned;
  std::string token = entropy_->token();
  const auto refusal = store_->write([&](Transaction& db) -> std::optional<Failure> {
    const auto card = stored::journalled_card(db, id);
    if (!card) return not_being_played();
    if (const auto& ref = card->tournament) stored::lock_tournament(db, ref->id);
    const bool is_theirs = card->is_attempt() ? stored::holds_entrant_of(db, player.id, id)
                                              : card->player.id == player.id;
    if (!is_theirs) return Failure{"not_your_run", "another player is playing that run"};
    stored::set_resume_hash(db, id, hash_token(token));
    return std::nullopt;
  });
  if (refusal) return *refusal;
  return token;
}

Result<NewRun> RunStarter::start_outside_tournament(const message::Start& start,
                                                    const Player& player) {
  const auto choice = catalogue_->choose(start.game, start.preset);
  if (!choice) return choice.error();
  const Seed seed = start.seed ? Seed::from_text(*start.seed) : entropy_->seed();
  Result<RunSpec> spec = choice->spec(start.config.get(), seed);
  if (!spec) return spec.error();

  const bool is_practice =
      start.seed || spec->config.fingerprint() != choice->preset->config.fingerprint();
  const RunCard card{
      .id = entropy_->id(),
      .player = player,
      .game = start.game,
      .rules = spec->rules,
      .preset = choice->preset->id,
      .kind = std::string(is_practice ? run_kind::practice : run_kind::live),
      .config = spec->config.text(),
      .commitment = seed.commitment(),
      .script = std::string(spec->game->script),
  };
  // A practice run gets bots, so that a shared seed is the same run for everyone.
  if (spec->game->rivals != nullptr && !is_practice) {
    const BoardId board =
        board_of(*spec->game, spec->rules, card.preset, spec->config, card.kind).id;
    const Result<JsonDocument> rivals = spec->game->rivals->draw(
        *spec, store_->read(stored::rivals_for, board, player.id, limits::rival_pool));
    if (!rivals) return rivals.error();
    spec->setup = *rivals;
  }
  Result<Match> match = Match::start(std::move(*spec));
  if (!match) return match.error();
  return NewRun{card, std::move(*match)};
}

}  // namespace tickproof
