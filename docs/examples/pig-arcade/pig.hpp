#pragma once

#include "sim/core/descriptor.hpp"

/// Roll a die into the pot as often as you dare, then bank it. A one loses the pot.
namespace pig {

const tickproof::Descriptor& descriptor();

}  // namespace pig
