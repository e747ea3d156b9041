#pragma once

#include <vector>

#include "sim/core/descriptor.hpp"

namespace tickproof::cli {

/// The whole `tickproof` program, offering these games. Gives the exit code.
int run(int argc, const char* const* argv, const std::vector<const Descriptor*>& offered);

}  // namespace tickproof::cli
