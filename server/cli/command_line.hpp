#pragma once

#include <span>
#include <vector>

#include "sim/core/descriptor.hpp"
#include "sim/core/embedded.hpp"

namespace tickproof::cli {

/// The whole `tickproof` program, offering these games. Gives the exit code. `client_files` are
/// served beside the web client's own, and have paths such as `games/ID/game.js`.
int run(int argc, const char* const* argv, const std::vector<const Descriptor*>& offered,
        std::span<const EmbeddedFile> client_files = {});

}  // namespace tickproof::cli
