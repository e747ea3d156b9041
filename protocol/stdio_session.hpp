#pragma once

#include <map>
#include <optional>
#include <string>

#include "sim/core/match.hpp"

namespace tickproof {

/// The conversation of `tickproof play`: one line out for each line in, with no I/O of its own.
class StdioSession {
 public:
  /// `outline` is the config before a generator filled it in, so that a reset can do so afresh.
  explicit StdioSession(Match match, const std::optional<Config>& outline = std::nullopt)
      : match_(std::move(match)), outline_(outline.value_or(match_.spec().config)) {}

  [[nodiscard]] std::string first_line() const;
  std::string answer(std::string_view line);
  /// The reply to a line that could not even be read.
  [[nodiscard]] std::string reject(const Failure& failure) const;

  [[nodiscard]] const Match& match() const { return match_; }

 private:
  struct Command;

  [[nodiscard]] Result<Command> read(const Json& line) const;
  std::string carry_out(Command command);
  [[nodiscard]] JsonWriter begin_reply(Seat seat, const EventLog& events) const;

  Match match_;
  Config outline_;
  std::map<std::int64_t, Match> saved_;
};

}  // namespace tickproof
