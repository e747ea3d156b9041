#pragma once

#include "sim/core/descriptor.hpp"

namespace tickproof::memory {

const Descriptor& descriptor();

}  // namespace tickproof::memory
