#pragma once

#include "sim/core/descriptor.hpp"

namespace tickproof::typing {

const Descriptor& descriptor();

}  // namespace tickproof::typing
