#pragma once

#include <optional>
#include <string>

#include "protocol/records.hpp"
#include "sim/core/position.hpp"

/// What the server sends over a WebSocket, as text. docs/protocol.md describes each.
namespace tickproof::message {

/// A position as one viewer sees it, at a time on the run's clock.
struct Scene {
  const Position* position = nullptr;
  Seat viewer = spectator;
  Millis t = 0;
};

struct RefusedInput {
  std::int64_t seq = 0;
  std::string code;
};

struct Frame {
  Scene scene;
  const EventLog* events = nullptr;
  std::optional<std::int64_t> ack = std::nullopt;
  std::optional<RefusedInput> refused = std::nullopt;
  /// Makes the frame a correction of all that came after this time.
  std::optional<Millis> from = std::nullopt;
};

/// Writes `view`, `legal`, `scores` and `over`: what a bot needs, here and over stdio.
void write_situation(JsonWriter& json, const Position& position, Seat viewer);

std::string started(const RunCard& card, std::string_view resume, const Scene& scene, bool views);
std::string resumed(const RunCard& card, std::string_view resume, const Scene& scene, bool views,
                    std::int64_t ack, bool running);
std::string watching(const RunCard& card, const Scene& scene, bool views);
std::string frame(const Frame& frame, bool views);
/// `answer` is JSON text.
std::string hint(std::int64_t seq, std::string_view answer);
std::string pong(std::int64_t id, Millis t);
std::string ended(const StoredRun& run, const std::optional<Standing>& standing);
/// The `ended` of a run that prepared a side. `setup` is JSON text.
std::string prepared(const StoredRun& run, std::string_view setup);
std::string following(const std::vector<std::string>& topics);
std::string changed(std::string_view topic);
std::string error(const Failure& failure);
/// In place of `ended`. Unless the run is sealed it carries the replay, so that the run is not lost
/// with the store.
std::string not_stored(const Failure& cause, const RunCard& run, std::string_view replay);

}  // namespace tickproof::message
