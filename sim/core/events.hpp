#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

#include "sim/core/types.hpp"

namespace tickproof {

/// Something that happened in a game, from which a client animates.
struct Event {
  Millis t = 0;
  /// An index into the descriptor's events.
  std::uint8_t kind = 0;
  /// The one seat that may see it, or `spectator` if everyone may.
  Seat audience = spectator;
  std::size_t first_arg = 0;
  std::size_t arg_count = 0;

  [[nodiscard]] bool visible_to(Seat viewer) const {
    return audience == spectator || audience == viewer;
  }
};

/// Events in order. Their integers share one buffer, so a reused log stops allocating.
class EventLog {
 public:
  void add(Millis t, std::uint8_t kind, Seat audience, std::span<const std::int64_t> args) {
    events_.push_back({t, kind, audience, args_.size(), args.size()});
    args_.insert(args_.end(), args.begin(), args.end());
  }

  void clear() {
    events_.clear();
    args_.clear();
  }

  [[nodiscard]] std::span<const Event> events() const { return events_; }
  [[nodiscard]] std::span<const std::int64_t> args(const Event& event) const {
    return std::span(args_).subspan(event.first_arg, event.arg_count);
  }

 private:
  std::vector<Event> events_;
  std::vector<std::int64_t> args_;
};

/// What a game gets with each tick and action: the game time, and a way to say what happened.
class Moment {
 public:
  /// `log` may be null, as in verification, and events are then discarded.
  Moment(Millis now, EventLog* log) : now_(now), log_(log) {}

  [[nodiscard]] Millis now() const { return now_; }
  /// Whether events are being recorded. A game can check this to skip building costly ones.
  [[nodiscard]] bool heard() const { return log_ != nullptr; }

  template <class Kind>
  void emit(Kind kind, std::initializer_list<std::int64_t> args = {}) const {
    emit_to(spectator, kind, {args.begin(), args.size()});
  }

  /// Emits an event that only one seat may see, or whose arguments are a list of any length.
  template <class Kind>
  void emit_to(Seat audience, Kind kind, std::span<const std::int64_t> args) const {
    if (log_ != nullptr) log_->add(now_, static_cast<std::uint8_t>(kind), audience, args);
  }

 private:
  Millis now_;
  EventLog* log_;
};

}  // namespace tickproof
