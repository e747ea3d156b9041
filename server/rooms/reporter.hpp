#pragma once

#include "server/store/journal.hpp"
#include "sim/core/match.hpp"

namespace tickproof {

/// Remembers what the journal has of one run, and so what it lacks.
class Reporter {
 public:
  /// The journal has this bookmark.
  Reporter(const Bookmark& bookmark, Millis now)
      : filed_(bookmark.filed_inputs), last_report_at_(now) {}

  void note_change() { changed_ = true; }
  /// While time counts, its passing is a change too.
  [[nodiscard]] Millis due(bool time_counts) const;
  Report report(const Match& match, Bookmark bookmark, Millis now);
  [[nodiscard]] std::size_t filed_inputs() const { return filed_; }

 private:
  std::size_t filed_;
  Millis last_report_at_;
  bool changed_ = false;
};

}  // namespace tickproof
