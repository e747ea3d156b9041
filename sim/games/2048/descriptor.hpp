#pragma once

#include "sim/core/descriptor.hpp"

namespace tickproof::twenty48 {

const Descriptor& descriptor();

}  // namespace tickproof::twenty48
