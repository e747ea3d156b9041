#pragma once

#include "sim/core/descriptor.hpp"

namespace tickproof {

/// An optional ability: a game can make content, such as a map, from a seed. The content is stored
/// in the config, so verifying a replay generates nothing. An audit does run the generator again,
/// so its output is part of the rules. Such a game must use its seed for nothing else.
struct Generator {
  /// The content key that `fill` sets when a config leaves it null.
  std::string_view key;
  /// Returns the spec's config with the content generated. This may take a second.
  Result<Config> (*fill)(const RunSpec& spec) = nullptr;
};

bool awaits_generator(const Descriptor& game, const Config& config);

/// Returns the spec with its content generated, or unchanged if it needs none.
Result<RunSpec> filled_in(RunSpec outline);

}  // namespace tickproof
