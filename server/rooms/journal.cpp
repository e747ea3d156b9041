#include "server/rooms/journal.hpp"

#include <spdlog/spdlog.h>

#include "sim/core/limits.hpp"

namespace tickproof {

void Journal::Batch::add(const RunId& id, Report report) {
  Report& whole = reports[id];
  whole.bookmark = std::move(report.bookmark);
  whole.pieces.merge(report.pieces);
}

void Journal::add(const RunId& id, Report report) {
  {
    const std::scoped_lock lock(gathering_);
    gathered_.add(id, std::move(report));
  }
  flush_soon();
}

void Journal::forget(const RunId& id) {
  {
    const std::scoped_lock lock(gathering_);
    gathered_.forgotten.insert(id);
  }
  flush_soon();
}

bool Journal::flush() {
  const std::scoped_lock in_turn(writing_);
  Batch batch;
  {
    const std::scoped_lock lock(gathering_);
    std::swap(batch, gathered_);
    flush_is_due_ = false;
  }
  if (write(batch)) return true;
  {
    const std::scoped_lock lock(gathering_);
    for (auto& [id, newer] : gathered_.reports) batch.add(id, std::move(newer));
    batch.forgotten.merge(gathered_.forgotten);
    std::swap(batch, gathered_);
  }
  flush_soon();
  return false;
}

Pieces Journal::pieces_of(const RunId& id) {
  // No batch is on its way meanwhile, so each piece is in one of the two places.
  const std::scoped_lock in_turn(writing_);
  Pieces pieces = store_->read(stored::pieces_of, id);
  const std::scoped_lock lock(gathering_);
  if (const auto waiting = gathered_.reports.find(id); waiting != gathered_.reports.end()) {
    pieces.insert(waiting->second.pieces.begin(), waiting->second.pieces.end());
  }
  return pieces;
}

bool Journal::write(const Batch& batch) {
  if (batch.reports.empty() && batch.forgotten.empty()) return true;
  try {
    store_->write([&](Transaction& db) {
      for (const auto& [id, report] : batch.reports) stored::add_report(db, id, report);
      for (const RunId& id : batch.forgotten) stored::close_journal(db, id);
    });
  } catch (const StoreError& error) {
    if (!std::exchange(failing_, true)) {
      spdlog::error("cannot write the journal, so runs under way are only in memory: {}",
                    error.what());
    }
    return false;
  }
  if (std::exchange(failing_, false)) spdlog::info("the journal is being written again");
  return true;
}

void Journal::flush_soon() {
  {
    const std::scoped_lock lock(gathering_);
    if (std::exchange(flush_is_due_, true)) return;
  }
  const Millis at = clock_->steady() + limits::journal_batch_ms;
  scribe_->run([this, at] { scribe_->set_alarm(at, [this] { flush(); }); });
}

}  // namespace tickproof
