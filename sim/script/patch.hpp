#pragma once

#include <string>
#include <string_view>

namespace tickproof {

/// Appends the patch that turns one view into another, as docs/scripts.md defines it. Both are
/// objects as `JSON.stringify` writes them, so equal values have equal text, and no tree need be
/// built.
void append_patch(std::string& out, std::string_view from, std::string_view to);

}  // namespace tickproof
