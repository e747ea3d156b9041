#include "server/store/scripts.hpp"

namespace tickproof::stored {

void keep_scripts(Transaction& db, const std::vector<StoredScript>& served, WallTime now) {
  for (const StoredScript& script : served) {
    db.execute(
        "INSERT INTO scripts (hash, game, rules, drawing, served_at) VALUES (?, ?, ?, ?, ?) "
        "ON CONFLICT (hash) DO UPDATE SET drawing = excluded.drawing, served_at = "
        "excluded.served_at",
        {script.hash, script.game, script.rules, script.drawing, now});
  }
  db.post({Notice::Kind::scripts, ""});
}

std::vector<StoredScript> scripts(Transaction& db) {
  return db.all("SELECT hash, game, rules, drawing FROM scripts ORDER BY served_at, hash", {},
                [](const Row& row) {
                  return StoredScript{row.text("hash"), row.text("game"), row.text("rules"),
                                      row.optional_text("drawing")};
                });
}

}  // namespace tickproof::stored
