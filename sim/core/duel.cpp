#include "sim/core/duel.hpp"

#include <nlohmann/json.hpp>

namespace tickproof {

Result<Duel> fight_duel(RunSpec spec, const Json& first, const Json& second) {
  const Descriptor& game = *spec.game;
  if (game.duels == nullptr) return Failure{"no_duels", std::string(game.id) + " has no duels"};
  spec.setup = std::make_shared<const Json>(Json::object({{"duel", Json::array({first, second})}}));
  Result<Match> match = Match::start(std::move(spec));
  if (!match) return match.error();
  match->play_out();
  DuelResult result = game.duels->judge(*match);
  return Duel{std::move(*match), std::move(result)};
}

Result<Match> start_preparing(RunSpec spec) {
  spec.setup = std::make_shared<const Json>(Json::object({{"prepare", true}}));
  return Match::start(std::move(spec));
}

}  // namespace tickproof
