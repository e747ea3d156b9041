#include "sim/core/generator.hpp"

#include <nlohmann/json.hpp>

namespace tickproof {

bool awaits_generator(const Descriptor& game, const Config& config) {
  return game.generator != nullptr && config.json().at(game.generator->key).is_null();
}

Result<RunSpec> filled_in(RunSpec outline) {
  if (!awaits_generator(*outline.game, outline.config)) return outline;
  const Result<Config> config = outline.game->generator->fill(outline);
  if (!config) return config.error();
  outline.config = *config;
  return outline;
}

}  // namespace tickproof
