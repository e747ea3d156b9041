#pragma once

#include <map>
#include <string>

#include "server/store/store.hpp"

namespace tickproof {

/// One process on a shared database. It is empty on SQLite.
using NodeId = std::string;

struct NodeRow {
  std::int64_t beats = 0;
  /// A hash of the games and presets that it offers.
  std::string offer;
};

/// The nodes that are taken to be alive. This is for PostgreSQL alone.
namespace stored {

/// Counts this one up, or lists it again. Gives the row of each.
std::map<NodeId, NodeRow> beat(Transaction& db, const NodeId& node, const std::string& offer);
/// Its runs are then free for the taking. False if it has counted past `beats`, or is gone.
bool remove_node(Transaction& db, const NodeId& node, std::int64_t beats);
void delete_old_notices(Transaction& db);

}  // namespace stored
}  // namespace tickproof
