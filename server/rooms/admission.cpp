#include "server/rooms/admission.hpp"

#include <spdlog/spdlog.h>

#include "server/arcade.hpp"

namespace tickproof {
namespace {

Result<Player> identify(Arcade& arcade, const std::string& token) {
  try {
    return arcade.players.with_token(token);
  } catch (const StoreError& error) {
    spdlog::error("cannot look up a player: {}", error.what());
    return Failure{"store_unavailable", "the server cannot reach its database; try again shortly"};
  }
}

}  // namespace

Result<Admission> admit(Arcade& arcade, const message::Start& start) {
  const auto listing = arcade.catalogue.find(start.game);
  if (!listing) return listing.error();
  const auto preset = (*listing)->preset(start.preset);
  if (!preset) return preset.error();
  const auto config = (*listing)->configure(**preset, start.config.get());
  if (!config) return config.error();
  const auto player = identify(arcade, start.token);
  if (!player) return player.error();

  const Descriptor& game = *(*listing)->game;
  const Seed seed = start.seed ? Seed::from_text(*start.seed) : arcade.entropy.seed();
  Result<Match> match = Match::start({&game, game.rules, *config, seed});
  if (!match) return match.error();

  const bool is_practice = start.seed || config->fingerprint() != (*preset)->config.fingerprint();
  return Admission{
      {
          .id = arcade.entropy.id(),
          .player = *player,
          .game = start.game,
          .rules = game.rules,
          .preset = (*preset)->id,
          .kind = std::string(is_practice ? run_kind::practice : run_kind::live),
          .config = config->text(),
          .commitment = seed.commitment(),
      },
      std::move(*match),
  };
}

}  // namespace tickproof
