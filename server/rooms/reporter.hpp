#pragma once

#include "server/store/journal.hpp"
#include "sim/core/match.hpp"

namespace tickproof {

/// Remembers what the journal has of one run, and so what it lacks.
class Reporter {
 public:
  /// The journal has the match as it is.
  Reporter(const Match& match, Millis now) : inputs_(match.inputs().size()), last_report_at_(now) {}

  void note_change() { changed_ = true; }
  /// While time counts, its passing is a change too.
  [[nodiscard]] Millis due(bool time_counts) const;
  Report report(const Match& match, Bookmark bookmark, Millis now);

 private:
  std::size_t inputs_;
  Millis last_report_at_;
  bool changed_ = false;
};

}  // namespace tickproof
