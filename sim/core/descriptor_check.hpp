#pragma once

#include <optional>

#include "sim/core/descriptor.hpp"

namespace tickproof {

/// Finds what would otherwise crash a server once somebody plays the game. Fails with
/// `bad_content`.
std::optional<Failure> check_descriptor(const Descriptor& game);

}  // namespace tickproof
