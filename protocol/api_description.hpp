#pragma once

#include "sim/core/embedded.hpp"

namespace tickproof {

/// `openapi.json`, and each `schemas/NAME.json`.
std::span<const EmbeddedFile> api_description_files();

}  // namespace tickproof
