#include "server/store/nodes.hpp"

#include "server/base/limits.hpp"

namespace tickproof::stored {

std::map<NodeId, NodeRow> heartbeat(Transaction& db, const NodeId& node, const std::string& offer) {
  // Nobody watches the count in SQLite, and leaving it alone spares the disk a sync each second.
  db.execute(
      std::string("INSERT INTO nodes VALUES (?, 1, ?) ON CONFLICT (id) DO ") +
          (db.dialect() == Dialect::sqlite ? "NOTHING" : "UPDATE SET beats = nodes.beats + 1"),
      {node, offer});
  std::map<NodeId, NodeRow> others;
  db.each("SELECT id, beats, offer FROM nodes WHERE id <> ?", {node}, [&](const Row& row) {
    others[row.text("id")] = {row.integer("beats"), row.text("offer")};
  });
  return others;
}

bool has_other_nodes(Transaction& db, const NodeId& node) {
  return db.any("SELECT 1 FROM nodes WHERE id <> ?", {node});
}

bool remove_node(Transaction& db, const NodeId& node, std::int64_t beats) {
  return db.execute(
             "DELETE FROM nodes WHERE id IN (SELECT id FROM nodes WHERE id = ? AND beats <= ?" +
                 db.skipping_locked("nodes") + ")",
             {node, beats}) == 1;
}

void delete_old_notices(Transaction& db) {
  // SQLite's notices never leave memory.
  if (db.dialect() == Dialect::sqlite) return;
  db.execute(
      "DELETE FROM notices WHERE ctid = ANY (ARRAY(SELECT ctid FROM notices "
      "WHERE posted_at < now() - ? * interval '1 ms' FOR UPDATE SKIP LOCKED))",
      {limits::notices_kept_ms});
}

}  // namespace tickproof::stored
