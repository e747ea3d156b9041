#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

#include <string>
#include <string_view>
#include "sim/core/types.hpp"

namespace tickproof {

/// The audience of an event that no player sees.
inline constexpr Seat only_spectators = -2;

/// Something that happened in a game, from which a client animates.
struct Event {
  Millis t = 0;
  /// An index into the descriptor's events.
  std::uint8_t kind = 0;
  /// The one seat that may see it, `spectator` if everyone may, or `only_spectators`.
  Seat audience = spectator;
  /// Whether the event is JSON text, as a script's are. The next two members then count its bytes.
  bool is_text = false;
  std::size_t first_arg = 0;
  std::size_t arg_count = 0;

  [[nodiscard]] bool visible_to(Seat viewer) const {
    return audience == spectator || audience == (viewer == spectator ? only_spectators : viewer);
  }
};

/// Events in order. Their integers share one buffer, so a reused log stops allocating.
class EventLog {
 public:
  void add(Millis t, std::uint8_t kind, Seat audience, std::span<const std::int64_t> args) {
    events_.push_back({t, kind, audience, false, args_.size(), args.size()});
    args_.insert(args_.end(), args.begin(), args.end());
  }
  /// `items` is the JSON of all that follows the time in the event's list, its name first.
  void add_text(Millis t, std::uint8_t kind, Seat audience, std::string_view items) {
    events_.push_back({t, kind, audience, true, text_.size(), items.size()});
    text_ += items;
  }
  void add_from(const EventLog& other, const Event& event) {
    if (event.is_text) {
      add_text(event.t, event.kind, event.audience, other.text(event));
    } else {
      add(event.t, event.kind, event.audience, other.args(event));
    }
  }

  void clear() {
    events_.clear();
    args_.clear();
    text_.clear();
  }

  [[nodiscard]] std::span<const Event> events() const { return events_; }
  [[nodiscard]] std::span<const std::int64_t> args(const Event& event) const {
    if (event.is_text) return {};
    return std::span(args_).subspan(event.first_arg, event.arg_count);
  }
  [[nodiscard]] std::string_view text(const Event& event) const {
    return std::string_view(text_).substr(event.first_arg, event.arg_count);
  }

 private:
  std::vector<Event> events_;
  std::vector<std::int64_t> args_;
  std::string text_;
};

/// Whether an action is new, or comes from a record of accepted ones.
enum class Origin : std::uint8_t { player, record };

/// What a game gets with each tick and action: the game time, and a way to say what happened.
class Moment {
 public:
  /// `log` may be null, as in verification, and events are then discarded.
  Moment(Millis now, EventLog* log, Origin origin = Origin::player)
      : now_(now), log_(log), origin_(origin) {}

  [[nodiscard]] Millis now() const { return now_; }
  /// Whether events are being recorded. A game can check this to skip building costly ones.
  [[nodiscard]] bool heard() const { return log_ != nullptr; }
  /// Whether the game is thrown away if it refuses this action, so that it need not undo anything.
  [[nodiscard]] bool is_recorded() const { return origin_ == Origin::record; }

  template <class Kind>
  void emit(Kind kind, std::initializer_list<std::int64_t> args = {}) const {
    emit_to(spectator, kind, {args.begin(), args.size()});
  }

  /// Emits an event that only one seat may see, or whose arguments are a list of any length.
  template <class Kind>
  void emit_to(Seat audience, Kind kind, std::span<const std::int64_t> args) const {
    if (log_ != nullptr) log_->add(now_, static_cast<std::uint8_t>(kind), audience, args);
  }

  /// Emits an event that is already JSON, as `EventLog::add_text` takes it.
  template <class Kind>
  void emit_text(Seat audience, Kind kind, std::string_view items) const {
    if (log_ != nullptr) log_->add_text(now_, static_cast<std::uint8_t>(kind), audience, items);
  }

 private:
  Millis now_;
  EventLog* log_;
  Origin origin_;
};

}  // namespace tickproof
