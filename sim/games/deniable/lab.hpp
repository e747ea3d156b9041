#pragma once

#include "sim/core/lab.hpp"

namespace tickproof::deniable {

/// The map lab solves a map with each trick switched off in turn, to show which ones it needs.
const Lab& lab();

}  // namespace tickproof::deniable
