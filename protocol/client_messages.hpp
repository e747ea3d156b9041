#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "protocol/records.hpp"
#include "sim/core/json.hpp"

/// What a client sends over its WebSocket. docs/protocol.md describes each.
namespace tickproof::message {

struct Start {
  std::string game;
  std::string token;
  std::optional<std::string> preset;
  std::optional<std::string> seed;
  JsonDocument config;
  bool views = false;
  std::optional<std::string> tournament;
};

struct Go {};

struct Input {
  std::int64_t seq = 0;
  /// Only the room knows the game whose verbs this uses.
  JsonDocument act;
  std::optional<Millis> at;
};

struct Ping {
  std::int64_t id = 0;
};

struct Quit {};

struct Resume {
  RunId run;
  std::string resume;
  bool views = false;
};

struct Watch {
  RunId run;
  bool views = false;
};

struct Follow {
  std::vector<std::string> topics;
};

using FromClient = std::variant<Start, Go, Input, Ping, Quit, Resume, Watch, Follow>;

/// Fails with `bad_message`.
Result<FromClient> parse(std::string_view text);

}  // namespace tickproof::message
