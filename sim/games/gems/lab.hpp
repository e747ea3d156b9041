#pragma once

#include "sim/core/lab.hpp"

namespace tickproof::gems {

/// The board lab: it deals boards of a chosen difficulty, and shows what the enumerator finds.
const Lab& lab();

}  // namespace tickproof::gems
