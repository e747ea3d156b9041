#pragma once

#include "server/room/report.hpp"
#include "sim/core/match.hpp"

namespace tickproof {

/// Remembers how much of one run the journal has been told, and when it is next to be told more.
class Reporter {
 public:
  /// The journal already has the run up to this cursor.
  Reporter(const JournalCursor& cursor, Millis now)
      : reported_inputs_(cursor.inputs), last_report_at_(now) {}

  void note_change() { changed_ = true; }
  /// While the run's clock counts, the passing of time is a change too.
  [[nodiscard]] Millis due(bool time_counts) const;
  Report report(const Match& match, JournalCursor cursor, Millis now);

 private:
  std::size_t reported_inputs_;
  Millis last_report_at_;
  bool changed_ = false;
};

}  // namespace tickproof
