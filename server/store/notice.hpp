#pragma once

#include <compare>
#include <string>

namespace tickproof {

/// What a write tells every node, its own included. It says only what to read again, so hearing
/// one twice, or out of order, does no harm.
struct Notice {
  /// PostgreSQL stores these letters.
  enum class Kind : char {
    /// The subject is a run that has gone onto a board.
    run = 'r',
    /// That run under way is to stop, has another player or resume token, or has been deleted.
    live_run = 'l',
    /// Which of that player's runs count has changed.
    runs_of_player = 'p',
    /// That player may have become a bot, or ceased to be one.
    account = 'a',
    /// For the sockets that follow it.
    topic = 't',
    /// Something may be due sooner than it was.
    calendar = 'c',
    /// Something is asked of that node about one of its runs.
    summons = 's',
    /// Never posted: it stands for notices that are no longer kept.
    everything = 'e',
  };

  friend auto operator<=>(const Notice&, const Notice&) = default;

  Kind kind = Kind::everything;
  /// One of our own ids or topics, and never a user's text.
  std::string subject;
};

}  // namespace tickproof
