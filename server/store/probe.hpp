#pragma once

#include "server/store/store.hpp"

namespace tickproof::stored {

/// A write that tests whether the database can be written. On SQLite it writes about as much as a
/// long run would, since a disk that is nearly full still takes a page.
inline void probe(Transaction& db) {
  db.execute(db.dialect() == Dialect::sqlite
                 ? "REPLACE INTO probe (id, filler) VALUES (1, randomblob(65536))"
                 : "INSERT INTO probe VALUES (1, '') ON CONFLICT (id) DO UPDATE SET filler = ''",
             {});
}

}  // namespace tickproof::stored
