#pragma once

#include "sim/core/descriptor.hpp"

namespace tickproof::simon {

const Descriptor& descriptor();

}  // namespace tickproof::simon
