#pragma once

#include <map>
#include <optional>
#include <string>

#include "sim/core/match.hpp"

namespace tickproof {

/// The conversation of `tickproof play`: one line out for each line in, with no I/O of its own.
class StdioSession {
 public:
  explicit StdioSession(Match match) : match_(std::move(match)) {}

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
  std::map<std::int64_t, Match> saved_;
};

}  // namespace tickproof
