#pragma once

#include "sim/core/descriptor.hpp"

namespace tickproof::deniable {

const Descriptor& descriptor();

}  // namespace tickproof::deniable
