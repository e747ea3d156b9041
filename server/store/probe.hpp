#pragma once

#include "server/store/store.hpp"

namespace tickproof::stored {

/// Writes about as much as a long run would, since a disk that is nearly full still takes a page.
inline void probe(Transaction& db) {
  db.execute("REPLACE INTO probe (id, filler) VALUES (1, randomblob(65536))", {});
}

}  // namespace tickproof::stored
