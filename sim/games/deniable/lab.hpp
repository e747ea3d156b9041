#pragma once

#include "sim/core/lab.hpp"

namespace tickproof::deniable {

const Lab& lab();

}  // namespace tickproof::deniable
