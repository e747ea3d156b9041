#pragma once

#include <map>

#include "server/store/store.hpp"

namespace tickproof {

/// Names one server process, for as long as it runs.
using NodeId = std::string;

struct NodeRow {
  std::int64_t beats = 0;
  /// A hash of the games and presets that the node offers.
  std::string offer;
};

/// The nodes that are believed to be alive. An SQLite database has one.
namespace stored {

/// Writes this node's heartbeat, which also lists it if it is not listed. Gives the other nodes.
std::map<NodeId, NodeRow> heartbeat(Transaction& db, const NodeId& node, const std::string& offer);
bool has_other_nodes(Transaction& db, const NodeId& node);
/// Removes the node, which frees its runs for others to take. False if its heartbeat count has
/// passed `beats`, or it is gone.
bool remove_node(Transaction& db, const NodeId& node, std::int64_t beats);
void delete_old_notices(Transaction& db);

}  // namespace stored

}  // namespace tickproof
