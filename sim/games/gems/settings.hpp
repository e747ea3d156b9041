#pragma once

#include "sim/core/config.hpp"
#include "sim/match3/clearing.hpp"
#include "sim/match3/dealer.hpp"

namespace tickproof::gems {

struct Settings {
  /// Reads the settings from a run's config. Fails with `bad_config`.
  static Result<Settings> from(const Config& config);

  match3::Layout layout;
  /// How many swaps a run has, or 0 for an endless run.
  int moves = 0;
  match3::Scoring scoring;
  match3::Specials specials;
  /// How many legal swaps the first board may have.
  Range band;
  int level_ms = 0;
};

}  // namespace tickproof::gems
