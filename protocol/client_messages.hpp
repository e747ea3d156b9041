#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "protocol/records.hpp"
#include "sim/core/json.hpp"

/// What a client sends over its WebSocket. docs/protocol.md describes each.
namespace tickproof::message {

/// What a client asks of its own socket.
struct ClientOptions {
  bool views = false;
  bool heartbeat = false;
};

struct Start {
  std::string game;
  std::string token;
  std::optional<std::string> preset;
  std::optional<std::string> seed;
  JsonDocument config;
  ClientOptions options;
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

struct Pause {
  std::optional<Millis> at;
};

struct Quit {};

struct Resume {
  RunId run;
  std::string resume;
  ClientOptions options;
};

struct Watch {
  RunId run;
  ClientOptions options;
  /// It lets a player watch their own sealed run.
  std::optional<std::string> token = std::nullopt;
};

struct Follow {
  std::vector<std::string> topics;
};

using FromClient = std::variant<Start, Go, Input, Ping, Pause, Quit, Resume, Watch, Follow>;

/// Fails with `bad_message`.
Result<FromClient> parse(std::string_view text);

}  // namespace tickproof::message
