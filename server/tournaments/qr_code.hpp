#pragma once

#include <string>

namespace tickproof {

/// Black on white, with the margin that scanners need. Each module is one unit.
std::string qr_code_svg(const std::string& text);

}  // namespace tickproof
