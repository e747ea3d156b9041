#pragma once

#include "sim/core/lab.hpp"

namespace tickproof::snake {

const Lab& lab();

}  // namespace tickproof::snake
