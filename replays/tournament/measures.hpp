#pragma once

#include "replays/tournament/terms.hpp"

namespace tickproof {

/// What the score of the standings is, and then each of their tiebreaks.
std::vector<Measure> measures_of(const Programme& programme);

}  // namespace tickproof
