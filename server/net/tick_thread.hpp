#pragma once

#include <atomic>
#include <unordered_set>

#include "server/api/origins.hpp"
#include "server/base/budget.hpp"
#include "server/live/session.hpp"
#include "server/net/proxies.hpp"

namespace tickproof {

class Router;

/// A WebSocket, as the server sees it when it stops.
class Closable {
 public:
  virtual ~Closable() = default;
  /// Sends what is in the outbox, then says goodbye.
  virtual void close_gracefully() = 0;
};

/// Who is let in, and how much they may hold. All threads share it.
struct ConnectionPolicy {
  Origins origins;
  Proxies proxies;
  Budget connections;
  Budget uploads;
  Budget replies;
  /// Pages from this address may open sockets too.
  std::string public_url;
  Millis request_ms = 0;
  Millis socket_silence_ms = 0;
  std::atomic<std::size_t> sockets = 0;
};

/// What the connections of one thread share. Only that thread touches it.
struct TickThread {
  const Clock& clock;
  const Session::Dependencies& sessions;
  const Router& router;
  ConnectionPolicy& policy;
  Loop& loop;
  RoomHost& rooms;
  std::unordered_set<Closable*> sockets;
  RateLimit message_time{limits::message_time_per_address, clock, sessions.rate_limits};
};

}  // namespace tickproof
