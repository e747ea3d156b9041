#pragma once

#include "sim/core/config.hpp"
#include "sim/games/deniable/map.hpp"

namespace tickproof::deniable {

struct Settings {
  /// Fails with `bad_config`.
  static Result<Settings> read(const Config& config);

  Map map;
  /// As the config claims it. Checking it would take the solver.
  std::optional<std::int64_t> par;
};

}  // namespace tickproof::deniable
