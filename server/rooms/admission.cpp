#include "server/rooms/admission.hpp"

#include <spdlog/spdlog.h>

#include "server/arcade.hpp"

namespace tickproof {
namespace {

Result<Player> identify(Arcade& arcade, const std::string& token) {
  try {
    const Result<Account> account = arcade.players.with_token(token);
    if (!account) return account.error();
    if (auto banned = check_not_banned(account->player)) return *banned;
    return account->player;
  } catch (const StoreError& error) {
    spdlog::error("cannot look up a player: {}", error.what());
    return Failure{"store_unavailable", "the server cannot reach its database; try again shortly"};
  }
}

}  // namespace

Result<Admission> admit(Arcade& arcade, const message::Start& start) {
  const auto choice = arcade.catalogue.choose(start.game, start.preset);
  if (!choice) return choice.error();
  const auto player = identify(arcade, start.token);
  if (!player) return player.error();
  const Seed seed = start.seed ? Seed::from_text(*start.seed) : arcade.entropy.seed();
  Result<Match> match = choice->start(start.config.get(), seed);
  if (!match) return match.error();

  const RunSpec& spec = match->spec();
  const bool is_practice =
      start.seed || spec.config.fingerprint() != choice->preset->config.fingerprint();
  return Admission{
      {
          .id = arcade.entropy.id(),
          .player = *player,
          .game = start.game,
          .rules = spec.rules,
          .preset = choice->preset->id,
          .kind = std::string(is_practice ? run_kind::practice : run_kind::live),
          .config = spec.config.text(),
          .commitment = seed.commitment(),
      },
      std::move(*match),
  };
}

}  // namespace tickproof
