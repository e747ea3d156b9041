#pragma once

#include "protocol/records.hpp"
#include "server/store/store.hpp"

namespace tickproof::stored {

/// The log gives the entry its id.
void add_log_entry(Transaction& db, const LogEntry& entry);
/// The entries before that id, newest first.
std::vector<LogEntry> log_before(Transaction& db, std::int64_t id, std::size_t limit);

}  // namespace tickproof::stored
