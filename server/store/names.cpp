#include "server/store/names.hpp"

namespace tickproof::stored {

bool fill_in_name_columns(Transaction& db) {
  // The batch is small, so that other writes do not wait long. Another node may be doing the same.
  const std::string unfilled = " WHERE search_key IS NULL LIMIT 500";
  const std::string columns = " SET search_key = ?, look = ?, lower_look = ? WHERE name = ? AND ";
  int filled = 0;
  const auto players = db.all("SELECT id, name FROM players" + unfilled, {}, [](const Row& row) {
    return std::pair(row.text("id"), row.text("name"));
  });
  for (const auto& [id, name] : players) {
    const NameColumns keys(name);
    filled += db.execute("UPDATE players" + columns + "id = ?",
                         {keys.search, keys.like.as_written, keys.like.in_lower_case, name, id});
  }
  const auto entrants =
      db.all("SELECT tournament_id, id, name FROM entrants" + unfilled, {}, [](const Row& row) {
        return std::tuple(row.text("tournament_id"), row.text("id"), row.text("name"));
      });
  for (const auto& [tournament, id, name] : entrants) {
    const NameColumns keys(name);
    filled += db.execute(
        "UPDATE entrants" + columns + "tournament_id = ? AND id = ?",
        {keys.search, keys.like.as_written, keys.like.in_lower_case, name, tournament, id});
  }
  return filled > 0;
}

}  // namespace tickproof::stored
