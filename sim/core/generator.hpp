#pragma once

#include "sim/core/descriptor.hpp"

namespace tickproof {

/// The ability to make content, such as a map, from a seed. What it makes goes into the config, so
/// a replay holds it and verifying makes nothing. It is part of the rules: an audit runs it again.
/// Such a game takes nothing else from its seed.
struct Generator {
  /// The content key that it fills wherever that is null.
  std::string_view key;
  /// The spec's config, filled in. It may take a second.
  Result<Config> (*fill)(const RunSpec& spec) = nullptr;
};

bool awaits_generator(const Descriptor& game, const Config& config);

/// The spec, with whatever its config left to the generator.
Result<RunSpec> filled_in(RunSpec outline);

}  // namespace tickproof
