#pragma once

#include <optional>

#include "sim/core/json_writer.hpp"
#include "sim/core/seed.hpp"
#include "sim/games/blackpowder/settings.hpp"
#include "sim/match3/board.hpp"

namespace tickproof::blackpowder {

using Packing = std::vector<match3::Swap>;

/// All that one gang brings to a duel.
struct Side {
  /// It gives the crate, its refill queues and any fresh crates.
  Seed crate;
  Gang gang;
  Packing swaps;
  std::size_t range = 0;

  friend bool operator==(const Side&, const Side&) = default;
};

/// Fails with `bad_setup`, and names what could not have been prepared. `crate` serves if the side
/// names none.
Result<Side> read_side(const Json& json, const Settings& settings,
                       const std::optional<Seed>& crate = std::nullopt);
void write_side(JsonWriter& json, const Side& side, const Settings& settings);
/// The side without its crate.
std::string choices_of(const Side& side, const Settings& settings);
/// A list of ids.
void write_gang(JsonWriter& json, const Gang& gang, const Settings& settings);
void write_packing(JsonWriter& json, const Packing& swaps);

}  // namespace tickproof::blackpowder
