#pragma once

#include "replays/tournament/terms.hpp"

namespace tickproof {

/// Describes the columns of the standings: first the score, then each tiebreak.
std::vector<Measure> measures_of(const RunSpecs& run_specs);

}  // namespace tickproof
