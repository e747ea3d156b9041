#include "server/store/nodes.hpp"

#include "server/limits.hpp"

namespace tickproof::stored {

std::map<NodeId, NodeRow> beat(Transaction& db, const NodeId& node, const std::string& offer) {
  db.execute(
      "INSERT INTO nodes VALUES (?, 1, ?) ON CONFLICT (id) DO UPDATE SET beats = nodes.beats + 1",
      {node, offer});
  std::map<NodeId, NodeRow> nodes;
  db.each("SELECT id, beats, offer FROM nodes", {}, [&](const Row& row) {
    nodes[row.text("id")] = {row.integer("beats"), row.text("offer")};
  });
  return nodes;
}

bool remove_node(Transaction& db, const NodeId& node, std::int64_t beats) {
  return db.execute(
             "DELETE FROM nodes WHERE id IN "
             "(SELECT id FROM nodes WHERE id = ? AND beats <= ? FOR UPDATE SKIP LOCKED)",
             {node, beats}) == 1;
}

void delete_old_notices(Transaction& db) {
  db.execute(
      "DELETE FROM notices WHERE ctid = ANY (ARRAY(SELECT ctid FROM notices "
      "WHERE posted_at < now() - ? * interval '1 ms' FOR UPDATE SKIP LOCKED))",
      {limits::notices_kept_ms});
}

}  // namespace tickproof::stored
