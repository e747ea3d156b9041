#include "server/cli/summary.hpp"

#include <fmt/core.h>

#include "sim/core/names.hpp"

namespace tickproof::cli {

std::string summary(const Match& match) {
  const Position& last = match.position();
  const Measure& measure = last.descriptor().score;
  const std::string scores = list_names(last.outcome(), [&](const SeatOutcome& seat) {
    return fmt::format("{}", static_cast<double>(seat.score) / measure.scale);
  });
  const EndReason reason = last.end_reason();
  return fmt::format("{}, score {} ({}), {} after {}.{:03} s", last.descriptor().id, scores,
                     measure.unit, reason == EndReason::limit ? "reached a limit" : name_of(reason),
                     last.now() / 1000, last.now() % 1000);
}

}  // namespace tickproof::cli
