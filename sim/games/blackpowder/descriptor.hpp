#pragma once

#include "sim/core/descriptor.hpp"

namespace tickproof::blackpowder {

const Descriptor& descriptor();

}  // namespace tickproof::blackpowder
