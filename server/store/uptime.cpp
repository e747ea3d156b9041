#include "server/store/uptime.hpp"

namespace tickproof::stored {

std::optional<Uptime> uptime(Transaction& db) {
  db.advisory_lock("uptime");
  return db.one("SELECT * FROM uptime", {}, [](const Row& row) {
    return Uptime{row.integer("seen_at"), row.integer("due_at")};
  });
}

void set_uptime(Transaction& db, const Uptime& uptime) {
  db.execute(
      "INSERT INTO uptime VALUES (1, ?, ?) "
      "ON CONFLICT (id) DO UPDATE SET seen_at = excluded.seen_at, due_at = excluded.due_at",
      {uptime.seen_at, uptime.due_at});
}

std::optional<WallTime> next_end_of_a_length(Transaction& db, WallTime now) {
  return db.one(
      "SELECT due_at FROM tournaments WHERE due_at IS NOT NULL AND starts_at <= ? "
      "AND (duration_ms IS NOT NULL OR rounds > 0) ORDER BY due_at LIMIT 1",
      {now}, [](const Row& row) { return row.integer("due_at"); });
}

}  // namespace tickproof::stored
