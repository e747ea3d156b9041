#include "server/rooms/journal.hpp"

#include <spdlog/spdlog.h>

#include "server/limits.hpp"

namespace tickproof {

void Journal::Batch::add(const RunId& id, Report report) {
  Report& whole = reports[id];
  if (report.bookmark.tenure < whole.bookmark.tenure) return;
  if (report.bookmark.tenure == whole.bookmark.tenure) report.pieces.merge(whole.pieces);
  whole = std::move(report);
}

void Journal::add(const RunId& id, Report report) {
  const bool is_awaited = report.handover.has_value();
  {
    const std::scoped_lock lock(gathering_);
    gathered_.add(id, std::move(report));
  }
  flush_within(is_awaited ? 0 : limits::journal_batch_ms);
}

void Journal::forget(const RunId& id, Tenure tenure) {
  {
    const std::scoped_lock lock(gathering_);
    gathered_.forgotten.emplace(id, tenure);
  }
  flush_within(limits::journal_batch_ms);
}

void Journal::post(Notice notice) {
  {
    const std::scoped_lock lock(gathering_);
    gathered_.notices.insert(std::move(notice));
  }
  flush_within(limits::journal_batch_ms);
}

bool Journal::flush() {
  const std::scoped_lock in_turn(writing_);
  Batch batch;
  {
    const std::scoped_lock lock(gathering_);
    std::swap(batch, gathered_);
    flush_at_ = never;
  }
  if (write(batch)) return true;
  {
    const std::scoped_lock lock(gathering_);
    for (auto& [id, newer] : gathered_.reports) batch.add(id, std::move(newer));
    batch.forgotten.merge(gathered_.forgotten);
    batch.notices.merge(gathered_.notices);
    std::swap(batch, gathered_);
  }
  flush_within(limits::journal_batch_ms);
  return false;
}

Pieces Journal::pieces_of(const RunId& id) {
  // No batch is on its way meanwhile, so each piece is in one of the two places.
  const std::scoped_lock in_turn(writing_);
  Pieces pieces = store_->read(stored::pieces_of, id, std::size_t{0});
  const std::scoped_lock lock(gathering_);
  if (const auto waiting = gathered_.reports.find(id); waiting != gathered_.reports.end()) {
    pieces.insert(waiting->second.pieces.begin(), waiting->second.pieces.end());
  }
  return pieces;
}

bool Journal::write(const Batch& batch) {
  if (batch.empty()) return true;
  try {
    store_->write([&](Transaction& db) {
      stored::add_reports(db, batch.reports);
      for (const auto& [id, tenure] : batch.forgotten) stored::close_journal(db, id, tenure);
      for (const Notice& notice : batch.notices) db.post(notice);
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

void Journal::flush_within(Millis most_ms) {
  {
    const std::scoped_lock lock(gathering_);
    if (flush_at_ != never && most_ms > 0) return;
    flush_at_ = clock_->steady() + most_ms;
  }
  scribe_->run([this] {
    const std::scoped_lock lock(gathering_);
    if (flush_at_ != never) scribe_->set_alarm(flush_at_, [this] { flush(); });
  });
}

}  // namespace tickproof
