#pragma once

#include "server/base/clock.hpp"
#include "server/store/nodes.hpp"
#include "server/store/uptime.hpp"

namespace tickproof {

/// Gives a tournament that has a length back the time in which no server ran. To know that time, it
/// keeps noting in the store that a server runs. One thread at a time may use it, and calls may
/// throw `StoreError`.
class Downtime {
 public:
  Downtime(Store& store, const Clock& clock, NodeId node)
      : store_(&store), clock_(&clock), node_(std::move(node)) {}

  /// Notes that a server is running, but only if some tournament's time depends on that. Gives how
  /// soon to call it again.
  Millis note_uptime();
  /// Gives the lost time back. Call it when the server starts, and when the store is back after a
  /// failure.
  void make_up();

 private:
  Store* store_;
  const Clock* clock_;
  NodeId node_;
  Uptime noted_;
};

}  // namespace tickproof
