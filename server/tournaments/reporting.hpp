#pragma once

#include "protocol/tournament.hpp"
#include "server/store/store.hpp"
#include "sim/core/json_writer.hpp"

namespace tickproof {

/// A tournament's name for the log, where its whole id would let a reader join it.
inline std::string log_name(const Tournament& tournament) {
  return shortened(tournament.id) + " " + quote(tournament.name);
}

/// Tells the pages that follow it, or the list that it is on, that it was made, changed or deleted.
inline void post_listing_of(Transaction& db, const Tournament& tournament) {
  db.post(topic::notice(topic::tournament(tournament.id)));
  if (tournament.visibility == Visibility::listed) db.post(topic::notice(topic::tournaments()));
}

}  // namespace tickproof
