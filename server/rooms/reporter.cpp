#include "server/rooms/reporter.hpp"

#include "server/limits.hpp"
#include "sim/core/notation.hpp"

namespace tickproof {

Millis Reporter::due(bool time_counts) const {
  return changed_ || time_counts ? last_report_at_ + limits::journal_report_ms : never;
}

Report Reporter::report(const Match& match, Bookmark bookmark, Millis now) {
  Report report{std::move(bookmark), {}};
  const auto unfiled = std::span(match.inputs()).subspan(filed_ - match.inputs_evicted());
  JsonWriter list;
  write_inputs(list, *match.spec().game, unfiled);
  if (unfiled.size() < limits::journal_piece_inputs) {
    report.bookmark.latest_inputs = list.take();
  } else {
    report.pieces.emplace(filed_, list.take());
    filed_ += unfiled.size();
  }
  report.bookmark.filed_inputs = filed_;
  last_report_at_ = now;
  changed_ = false;
  return report;
}

}  // namespace tickproof
