#pragma once

#include "sim/core/descriptor.hpp"

namespace tickproof::whack {

const Descriptor& descriptor();

}  // namespace tickproof::whack
