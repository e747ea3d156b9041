#pragma once

#include "server/tournaments/form.hpp"

namespace tickproof {

/// A tournament that has been asked for, and has no id, code or secret yet.
struct Plan {
  Tournament tournament;
  std::vector<Name> roster;
};

/// docs/tournament-api.md has the keys and their defaults.
Result<Plan, Objection> read_plan(const Catalogue& catalogue, const Json& request, WallTime now);

Discipline discipline_of(const RunSpec& spec, const Preset& preset);

}  // namespace tickproof
