#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "sim/core/config.hpp"

namespace tickproof::blackpowder {

inline constexpr int crate_side = 6;
inline constexpr std::size_t largest_gang = 3;
inline constexpr std::size_t offer_size = 3;
inline constexpr std::size_t beats_per_range = 3;
inline constexpr std::size_t beats = 9;

/// The kinds of token, which are a crate's colours. The guns come first.
inline constexpr auto token_names =
    std::to_array<std::string_view>({"rifle", "revolver", "buckshot", "whiskey", "dust"});
inline constexpr std::size_t guns = 3;
inline constexpr std::size_t whiskey_token = 3;
inline constexpr std::size_t dust_token = 4;
using Tokens = std::array<int, token_names.size()>;

/// A range is an index into these, in the order in which the gangs pass them.
inline constexpr auto range_names = std::to_array<std::string_view>({"far", "middle", "close"});
template <class Value>
using ByRange = std::array<Value, range_names.size()>;

/// A gang's combat statistics. Each gunhand has an `Outfit` too, which is added to the gang's.
struct Outfit {
  Outfit& operator+=(const Outfit& more);

  std::array<ByRange<int>, guns> damage{};
  /// The nerve that each whiskey token restores.
  int healing = 0;
  int dust_beats = 0;
  int swaps = 0;
  /// How many reloads keep the multiplier.
  int kept_reloads = 0;
  /// How much higher the first multiplier is in a chain that is opened from cover.
  int ambush = 0;
  bool ignores_dust = false;
};

struct Gunhand {
  std::string id;
  Outfit adds;
};

/// Indexes into `Settings::gunhands`, all different.
using Gang = std::vector<std::size_t>;

struct Settings {
  /// Reads the settings from a run's config. Fails with `bad_config`.
  static Result<Settings> from(const Config& config);

  [[nodiscard]] Outfit outfit_of(const Gang& gang) const;
  [[nodiscard]] int rounds() const { return wins + losses - 1; }

  int wins = 0;
  int losses = 0;
  int nerve = 0;
  int top_multiplier = 0;
  int beat_ms = 0;
  /// The statistics of a gang with no gunhands.
  Outfit bare;
  std::vector<Gunhand> gunhands;
};

}  // namespace tickproof::blackpowder
