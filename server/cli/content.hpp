#pragma once

#include <optional>
#include <string>

#include "server/scripts/library.hpp"

namespace tickproof::cli {

struct ContentOptions {
  /// The folder's games are marked as ones whose pages should follow each edit.
  bool reloads = false;
  quickjs::Print print = nullptr;
};

/// Offers the folder's scripted games, and lays each `<id>.json` of it over that game's own, as
/// docs/operating.md describes. A script that does not load is left out with a warning, unless it
/// is the only one. Fails with the file and the cause.
std::optional<Failure> apply_content(Catalogue& catalogue, ScriptLibrary& library,
                                     const std::string& folder, const ContentOptions& options);

/// Loads the folder's scripts only for the replays that name them, so several may have one id.
std::optional<Failure> load_versions(ScriptLibrary& library, const std::string& folder);

}  // namespace tickproof::cli
