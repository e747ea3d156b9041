#pragma once

#include "sim/core/config.hpp"
#include "sim/games/deniable/map.hpp"

namespace tickproof::deniable {

struct Settings {
  /// Reads the settings from a run's config. Fails with `bad_config`.
  static Result<Settings> read(const Config& config);

  Map map;
  /// The par that the config claims. It is not checked, since that would mean running the solver.
  std::optional<std::int64_t> par;
};

}  // namespace tickproof::deniable
