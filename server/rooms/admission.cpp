#include "server/rooms/admission.hpp"

#include <spdlog/spdlog.h>

#include "server/arcade.hpp"
#include "server/limits.hpp"
#include "server/store/rivals.hpp"
#include "server/tournaments/playing.hpp"
#include "sim/core/generator.hpp"

namespace tickproof {
namespace {

Result<Player> identify(Arcade& arcade, const std::string& token) {
  const Result<Account> account = arcade.players.with_token(token);
  if (!account) return account.error();
  if (auto banned = check_not_banned(account->player)) return *banned;
  return account->player;
}

Result<JsonDocument> draw_rivals(Arcade& arcade, const RunSpec& spec, const RunCard& card) {
  const BoardId board = board_of(*spec.game, spec.rules, card.preset, spec.config, card.kind).id;
  return spec.game->rivals->draw(
      spec, arcade.store.read(stored::rivals_for, board, card.player.id, limits::rival_pool));
}

Result<Admission> prepare(Arcade& arcade, const message::Start& start) {
  const auto choice = arcade.catalogue.choose(start.game, start.preset);
  if (!choice) return choice.error();
  const auto player = identify(arcade, start.token);
  if (!player) return player.error();
  const Seed seed = start.seed ? Seed::from_text(*start.seed) : arcade.entropy.seed();
  Result<RunSpec> spec = choice->spec(start.config.get(), seed);
  if (!spec) return spec.error();

  const bool is_practice =
      start.seed || spec->config.fingerprint() != choice->preset->config.fingerprint();
  const RunCard card{
      .id = arcade.entropy.id(),
      .player = *player,
      .game = start.game,
      .rules = spec->rules,
      .preset = choice->preset->id,
      .kind = std::string(is_practice ? run_kind::practice : run_kind::live),
      .config = spec->config.text(),
      .commitment = seed.commitment(),
  };
  // A practice run gets bots, so that a shared seed is the same run for everyone.
  if (spec->game->rivals != nullptr && !is_practice) {
    const Result<JsonDocument> rivals = draw_rivals(arcade, *spec, card);
    if (!rivals) return rivals.error();
    spec->setup = *rivals;
  }
  Result<Match> match = Match::start(std::move(*spec));
  if (!match) return match.error();
  return journalled(arcade, card, std::move(*match));
}

Result<Admission> enter(Arcade& arcade, const message::Start& start, const std::string& tournament,
                        const std::string& address) {
  const auto player = identify(arcade, start.token);
  if (!player) return player.error();
  return start_in_tournament(arcade, {tournament, start.game, start.preset, *player, address});
}

}  // namespace

Failure store_unavailable() {
  return {"store_unavailable", "the server cannot use its database; try again shortly"};
}

Admission journalled(Arcade& arcade, RunCard card, Match match) {
  std::string resume_token = arcade.entropy.token();
  arcade.store.write(stored::open_journal, card, match.spec(), hash_token(resume_token),
                     arcade.node.id());
  return {std::move(card), std::move(match), std::move(resume_token)};
}

void withdraw(Arcade& arcade, const RunCard& card, Tenure tenure) {
  if (card.is_attempt()) {
    refund_attempt(arcade, card, tenure);
  } else {
    arcade.journal.forget(card.id, tenure);
  }
}

void forfeit(Arcade& arcade, const RunCard& card, Tenure tenure) {
  if (card.is_attempt()) {
    lose_attempt(arcade, card, tenure);
  } else {
    arcade.journal.forget(card.id, tenure);
  }
}

bool is_generated(const Catalogue& catalogue, const message::Start& start) {
  const auto choice = catalogue.choose(start.game, start.preset);
  if (start.tournament || !choice || choice->listing->game->generator == nullptr) return false;
  const Result<RunSpec> outline = choice->outline(start.config.get(), {});
  return outline && awaits_generator(*outline->game, outline->config);
}

Result<Admission> admit(Arcade& arcade, const message::Start& start, const std::string& address) {
  try {
    if (start.tournament) return enter(arcade, start, *start.tournament, address);
    return prepare(arcade, start);
  } catch (const StoreError& error) {
    spdlog::error("cannot start a run: {}", error.what());
    return store_unavailable();
  }
}

}  // namespace tickproof
