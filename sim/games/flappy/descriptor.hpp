#pragma once

#include "sim/core/descriptor.hpp"

namespace tickproof::flappy {

const Descriptor& descriptor();

}  // namespace tickproof::flappy
