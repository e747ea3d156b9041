#pragma once

#include "sim/core/embedded.hpp"

/// `tickproof_embed` defines these, in CMakeLists.txt.
namespace tickproof {

std::span<const EmbeddedFile> pig_files();
std::span<const EmbeddedFile> pig_client_files();

}  // namespace tickproof
