#pragma once

#include "sim/core/descriptor.hpp"

namespace tickproof::reaction {

const Descriptor& descriptor();

}  // namespace tickproof::reaction
