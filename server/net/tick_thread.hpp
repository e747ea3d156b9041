#pragma once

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
  Loop& loop;
  RoomHost rooms{arcade, loop};
  std::unordered_set<Closable*> sockets;
};

}  // namespace tickproof
