#pragma once

#include "server/store/store.hpp"

namespace tickproof {

/// One version of a scripted game, as it was served.
struct StoredScript {
  std::string hash;
  std::string game;
  std::string rules;
  std::optional<std::string> drawing;
};

namespace stored {

/// Stores each version, or renews its drawing and its time, and tells every node.
void keep_scripts(Transaction& db, const std::vector<StoredScript>& served, WallTime now);
/// In the order in which they were last served.
std::vector<StoredScript> scripts(Transaction& db);

}  // namespace stored
}  // namespace tickproof
