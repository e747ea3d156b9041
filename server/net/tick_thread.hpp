#pragma once

#include <atomic>
#include <unordered_set>

#include "server/rooms/room_host.hpp"

namespace tickproof {

class Router;

/// A WebSocket, as the server sees it when it stops.
class Closable {
 public:
  virtual ~Closable() = default;
  /// Sends what is in the outbox, then says goodbye.
  virtual void close_gracefully() = 0;
};

/// What the connections of one thread share. Only that thread touches it.
struct TickThread {
  Arcade& arcade;
  const Router& router;
  /// The bytes of large request bodies that all threads hold.
  std::atomic<std::size_t>& uploads;
  Loop& loop;
  RoomHost rooms{arcade, loop};
  std::unordered_set<Closable*> sockets;
};

}  // namespace tickproof
