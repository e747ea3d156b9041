#include "server/cli/summary.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "server/cli/remote_call.hpp"
#include "sim/core/names.hpp"

namespace tickproof::cli {

std::string summary(const Match& match) {
  const Position& last = match.position();
  const Measure& measure = last.descriptor().score;
  const EndReason reason = last.end_reason();
  if (reason == EndReason::fault) {
    return fmt::format("{}, cannot rank, a fault after {}.{:03} s: {}", last.descriptor().id,
                       last.now() / 1000, last.now() % 1000, printable(std::string(last.fault())));
  }
  const Outcome outcome = last.outcome();
  const std::string scores = list_names(outcome, [&](const SeatOutcome& seat) {
    return fmt::format("{}", static_cast<double>(seat.score) / measure.scale);
  });
  const bool has_score = reason == EndReason::finished || !last.descriptor().needs_finish();
  const bool can_rank = std::ranges::any_of(outcome, &SeatOutcome::ranked);
  return fmt::format("{}, {}{}, {} after {}.{:03} s", last.descriptor().id,
                     has_score ? fmt::format("score {} ({})", scores, measure.unit) : "unfinished",
                     can_rank ? "" : ", cannot rank",
                     reason == EndReason::limit ? "reached a limit" : name_of(reason),
                     last.now() / 1000, last.now() % 1000);
}

}  // namespace tickproof::cli
