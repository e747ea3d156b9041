#pragma once

#include <optional>

#include "sim/core/descriptor.hpp"

namespace tickproof {

/// Finds mistakes in a descriptor that would otherwise crash the server once somebody plays the
/// game. Fails with `bad_content`.
std::optional<Failure> check_descriptor(const Descriptor& game);

}  // namespace tickproof
