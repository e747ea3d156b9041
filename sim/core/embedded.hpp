#pragma once

#include <span>
#include <string_view>

namespace tickproof {

/// A file that the build put into the binary, by `tickproof_embed` in embed.cmake.
struct EmbeddedFile {
  std::string_view path;
  std::string_view content;
};

/// The `<id>/<id>.json` file of every game in `sim/games/`.
std::span<const EmbeddedFile> game_files();

/// Returns the content of the file at `path`, or an empty view if there is none.
inline std::string_view content_of(std::span<const EmbeddedFile> files, std::string_view path) {
  for (const EmbeddedFile& file : files) {
    if (file.path == path) return file.content;
  }
  return {};
}

}  // namespace tickproof
