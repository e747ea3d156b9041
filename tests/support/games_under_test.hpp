#pragma once

#include <vector>

#include "sim/core/descriptor.hpp"

namespace tickproof::test {

/// Each test program defines this. The conformance suite runs over these games.
std::vector<const Descriptor*> games_under_test();

}  // namespace tickproof::test
