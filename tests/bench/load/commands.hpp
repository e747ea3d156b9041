#pragma once

#include <cstdint>
#include <string>

#include "sim/core/types.hpp"

/// What `tickproof_load` can do. Each prints its findings as JSON lines, and throws if it fails.
namespace tickproof::load {

inline constexpr Millis tick_ms = 60;

struct Crowd {
  std::uint16_t port = 0;
  /// The server's process, whose CPU time and memory are read.
  int pid = 0;
  bool colyseus = false;
  std::string token;
  std::int64_t rooms = 0;
  /// They all watch one room.
  std::int64_t spectators = 0;
  /// Whether each bot also pings four times a second, as the browser does.
  bool heartbeat = false;
  /// If not 0, nine in ten bots quit after about so many ticks, and others take their places.
  std::int64_t stay_ticks = 0;
  std::int64_t windows = 0;
  Millis window_ms = 0;
};

/// Seats bots that play Snake, and prints a line for each window of time.
void play(const Crowd& crowd);
/// Plays five-minute runs on tickets, prints a line, waits for one on stdin, and hands them in.
void submit(std::uint16_t port, std::int64_t runs, std::int64_t senders);
/// The least that a server can do: epoll, and one `write` a frame. It ends when stdin closes.
void serve_floor();

}  // namespace tickproof::load
