#pragma once

#include <map>
#include <string>

#include "server/store/store.hpp"

namespace tickproof {

/// One process on a shared database. It is empty on SQLite.
using NodeId = std::string;

/// The nodes that are taken to be alive. This is for PostgreSQL alone.
namespace stored {

/// Counts this one up, or lists it again. Gives the count of each.
std::map<NodeId, std::int64_t> beat(Transaction& db, const NodeId& node);
/// Its runs are then free for the taking. False if it has counted past `beats`, or is gone.
bool remove_node(Transaction& db, const NodeId& node, std::int64_t beats);
void delete_old_notices(Transaction& db);

}  // namespace stored
}  // namespace tickproof
