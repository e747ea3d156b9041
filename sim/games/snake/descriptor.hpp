#pragma once

#include "sim/core/descriptor.hpp"

namespace tickproof::snake {

const Descriptor& descriptor();

}  // namespace tickproof::snake
