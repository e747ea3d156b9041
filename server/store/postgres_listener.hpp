#pragma once

#include <functional>
#include <thread>

#include "server/store/postgres_url.hpp"

namespace tickproof {

/// A thread that calls `on_notice` when any node has committed a notice, and each time that it has
/// connected, since it may have missed some.
class PostgresListener {
 public:
  PostgresListener(PostgresUrl url, std::function<void()> on_notice);
  PostgresListener(const PostgresListener&) = delete;
  PostgresListener& operator=(const PostgresListener&) = delete;
  ~PostgresListener();

 private:
  void keep_listening() const;
  /// Waits until the socket can be read or the time is up. With -1 there is no time limit. False if
  /// the listener is to stop.
  [[nodiscard]] bool wait(int socket, int most_ms) const;

  PostgresUrl url_;
  std::function<void()> on_notice_;
  int stop_event_;
  std::thread thread_;
};

}  // namespace tickproof
