#include "server/rooms/reporter.hpp"

#include "sim/core/limits.hpp"
#include "sim/core/notation.hpp"

namespace tickproof {

Millis Reporter::due(bool time_counts) const {
  return changed_ || time_counts ? last_report_at_ + limits::journal_report_ms : never;
}

Report Reporter::report(const Match& match, Bookmark bookmark, Millis now) {
  Report report{std::move(bookmark), {}};
  if (const auto fresh = std::span(match.inputs()).subspan(inputs_); !fresh.empty()) {
    JsonWriter list;
    write_inputs(list, *match.spec().game, fresh);
    report.inputs.push_back({std::exchange(inputs_, match.inputs().size()), list.take()});
  }
  last_report_at_ = now;
  changed_ = false;
  return report;
}

}  // namespace tickproof
