#include "sim/games/blackpowder/settings.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/core/fields.hpp"
#include "sim/core/json_writer.hpp"

namespace tickproof::blackpowder {
namespace {

/// A full gang must still be offered three others.
constexpr Range gunhand_count{largest_gang + offer_size, 32};

Gunhand read_gunhand(Fields& fields) {
  fields.allow_only(std::to_array<std::string_view>({"id", "rifle", "revolver", "buckshot",
                                                     "whiskey", "dust_beats", "swaps",
                                                     "kept_reloads", "ambush", "ignores_dust"}));
  const auto amount = [&](std::string_view key, int most) {
    return static_cast<int>(fields.optional_integer(key, {0, most}).value_or(0));
  };
  Gunhand gunhand{fields.text("id"),
                  {
                      .healing = amount("whiskey", 20),
                      .dust_beats = amount("dust_beats", beats),
                      .swaps = amount("swaps", 2),
                      .kept_reloads = amount("kept_reloads", beats),
                      .ambush = amount("ambush", 8),
                      .ignores_dust = fields.flag("ignores_dust"),
                  }};
  for (std::size_t gun = 0; gun < guns; ++gun) {
    gunhand.adds.damage[gun].fill(amount(token_names[gun], 20));
  }
  return gunhand;
}

Result<std::vector<Gunhand>> read_gunhands(const Json& list) {
  if (!list.is_array() || !gunhand_count.contains(std::ssize(list))) {
    const std::string expected = "a list of " + std::to_string(gunhand_count.min) + " to " +
                                 std::to_string(gunhand_count.max);
    return Failure{"bad_config", must_be("gunhands", expected, list)};
  }
  std::vector<Gunhand> gunhands;
  for (const Json& item : list) {
    Fields fields(item, "a gunhand", "bad_config");
    Gunhand gunhand = read_gunhand(fields);
    if (std::ranges::count(gunhands, gunhand.id, &Gunhand::id) > 0) {
      fields.fail("the id " + quote(gunhand.id) + " is taken");
    }
    if (fields.failed()) {
      return Failure{"bad_config", "gunhands[" + std::to_string(gunhands.size()) +
                                       "]: " + fields.failure().detail};
    }
    gunhands.push_back(std::move(gunhand));
  }
  return gunhands;
}

}  // namespace

Outfit& Outfit::operator+=(const Outfit& more) {
  for (std::size_t gun = 0; gun < guns; ++gun) {
    std::ranges::transform(damage[gun], more.damage[gun], damage[gun].begin(), std::plus());
  }
  healing += more.healing;
  dust_beats += more.dust_beats;
  swaps += more.swaps;
  kept_reloads += more.kept_reloads;
  ambush += more.ambush;
  ignores_dust = ignores_dust || more.ignores_dust;
  return *this;
}

Result<Settings> Settings::from(const Config& config) {
  auto gunhands = read_gunhands(config.json().at("gunhands"));
  if (!gunhands) return gunhands.error();
  Settings settings{
      .wins = config.integer("wins"),
      .losses = config.integer("losses"),
      .nerve = config.integer("nerve"),
      .top_multiplier = config.integer("top_multiplier"),
      .beat_ms = config.integer("beat_ms"),
      .bare = {.healing = config.integer("whiskey"),
               .dust_beats = config.integer("dust_beats"),
               .swaps = config.integer("swaps")},
      .gunhands = std::move(*gunhands),
  };
  for (std::size_t gun = 0; gun < guns; ++gun) {
    for (std::size_t range = 0; range < range_names.size(); ++range) {
      settings.bare.damage[gun][range] =
          config.integer(std::string(token_names[gun]) + "_" + std::string(range_names[range]));
    }
  }
  return settings;
}

Outfit Settings::outfit_of(const Gang& gang) const {
  Outfit outfit = bare;
  for (const std::size_t gunhand : gang) outfit += gunhands[gunhand].adds;
  return outfit;
}

}  // namespace tickproof::blackpowder
