#pragma once

#include "sim/core/descriptor.hpp"

namespace tickproof::breakout {

const Descriptor& descriptor();

}  // namespace tickproof::breakout
