#pragma once

#include "protocol/records.hpp"
#include "server/store/store.hpp"
#include "sim/core/descriptor.hpp"

namespace tickproof {

/// What a run does not say of the level that it solved.
struct Level {
  std::string fingerprint;
  Better better = Better::lower;
};

struct SolvedLevel {
  std::string preset;
  std::string fingerprint;
  std::int64_t score = 0;
};

namespace stored {

/// Records the run's score for the level, unless its player has a better one.
void keep_solution(Transaction& db, const StoredRun& run, const Level& level);
std::vector<SolvedLevel> solved_levels(Transaction& db, const PlayerId& player,
                                       std::string_view game);

}  // namespace stored
}  // namespace tickproof
