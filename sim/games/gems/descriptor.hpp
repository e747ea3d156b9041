#pragma once

#include "sim/core/descriptor.hpp"

namespace tickproof::gems {

const Descriptor& descriptor();

}  // namespace tickproof::gems
