#include "server/tournaments/qr_code.hpp"

#include <fmt/core.h>

#include <qrcodegen/qrcodegen.hpp>

namespace tickproof {

std::string qr_code_svg(const std::string& text) {
  constexpr int margin = 4;
  const auto code = qrcodegen::QrCode::encodeText(text.c_str(), qrcodegen::QrCode::Ecc::MEDIUM);
  std::string path;
  for (int y = 0; y < code.getSize(); ++y) {
    for (int x = 0; x < code.getSize(); ++x) {
      if (code.getModule(x, y)) path += fmt::format("M{} {}h1v1h-1z", x + margin, y + margin);
    }
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {0}" shape-rendering="crispEdges">)"
      R"(<rect width="{0}" height="{0}" fill="#fff"/><path d="{1}"/></svg>)",
      code.getSize() + (2 * margin), path);
}

}  // namespace tickproof
