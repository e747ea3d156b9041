#pragma once

#include <functional>

#include "replays/tournament/export_format.hpp"

namespace tickproof {

/// An export in which everything agrees.
struct Audited {
  ExportHead head;
  std::vector<Entrant> entrants;
  Standings standings;
  std::size_t replays = 0;
};

/// Is told after each replay how many of how many have been played.
using AuditProgress = std::function<void(std::size_t done, std::size_t total)>;

/// Works a tournament out again from its export, and fails at the first thing that does not agree.
/// The codes are those of `Flaw::unreadable`, and those in docs/audit.md. It holds one replay at a
/// time.
Result<Audited> audit(const Catalogue& catalogue, std::string_view bytes,
                      const AuditProgress& progress = {});

}  // namespace tickproof
