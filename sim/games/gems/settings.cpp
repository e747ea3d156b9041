#include "sim/games/gems/settings.hpp"

#include <nlohmann/json.hpp>

#include "sim/core/fields.hpp"

namespace tickproof::gems {

Result<Settings> Settings::from(const Config& config) {
  Fields fields(config.json().at("specials"), "specials", "bad_config");
  const auto special = [&](std::string_view shape) {
    return static_cast<match3::Special>(fields.one_of(shape, {"nothing", "cross", "wild"}));
  };
  const Settings settings{
      .layout = {config.integer("width"), config.integer("height"), config.integer("colours")},
      .moves = config.integer("moves"),
      .scoring = {config.integer("gem_points"), config.integer("top_multiplier")},
      .specials =
          {
              .four = special("four"),
              .corner = special("corner"),
              .five = special("five"),
              .cross_takes = static_cast<match3::Blast>(
                  fields.one_of("cross_takes", {"row_and_column", "row", "column", "neighbours"})),
              .wild_spreads_crosses = fields.one_of("wild_with_cross", {"colour", "crosses"}) == 1,
          },
      .band = {config.integer("fewest_swaps"), config.integer("most_swaps")},
      .level_ms = config.integer("level_ms"),
  };
  if (fields.failed()) return Failure{"bad_config", "specials: " + fields.failure().detail};
  if (settings.band.min > settings.band.max) {
    return Failure{"bad_config", "fewest_swaps must not be more than most_swaps"};
  }
  return settings;
}

}  // namespace tickproof::gems
