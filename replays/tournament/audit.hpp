#pragma once

#include <functional>

#include "replays/tournament/export_format.hpp"

namespace tickproof {

/// The contents of a tournament export that has passed the audit.
struct Audited {
  ExportHead head;
  std::vector<Entrant> entrants;
  Standings standings;
  std::size_t replays = 0;
};

/// Called after each replay has been checked, with the count so far and the total.
using AuditProgress = std::function<void(std::size_t done, std::size_t total)>;

/// Recomputes a tournament from its export, and fails at the first disagreement. The failure codes
/// are those of `Flaw::unreadable` and those in docs/audit.md. Only one replay is parsed at a time,
/// to save memory.
Result<Audited> audit(const Catalogue& catalogue, std::string_view bytes,
                      const AuditProgress& progress = {});

}  // namespace tickproof
