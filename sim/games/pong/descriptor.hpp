#pragma once

#include "sim/core/descriptor.hpp"

namespace tickproof::pong {

const Descriptor& descriptor();

}  // namespace tickproof::pong
