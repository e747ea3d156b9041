#pragma once

#include <filesystem>
#include <vector>

#include "server/scripts/library.hpp"

/// Scripted games as they lie on disk: a folder each, with a `rules.js` and perhaps a `draw.js`.
namespace tickproof::cli {

/// The folder itself if it is a game, and then each of its subfolders that is, in order of name.
std::vector<std::filesystem::path> game_folders_in(const std::filesystem::path& folder);

/// Fails with `bad_content`, and a detail that starts with the file's path and the line.
Result<LoadedScript> load_game_folder(const std::filesystem::path& folder,
                                      const quickjs::Print& print = {});

/// Puts the folder before a finding, which starts with a file's name.
std::string in_folder(const std::filesystem::path& folder, const std::string& finding);

/// A text that changes whenever a file that `--content` reads does.
std::string stamp_of_content(const std::filesystem::path& folder);

}  // namespace tickproof::cli
