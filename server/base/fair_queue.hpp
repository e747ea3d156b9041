#pragma once

#include <chrono>
#include <deque>
#include <optional>
#include <set>
#include <unordered_map>

#include "server/base/executors.hpp"

namespace tickproof {

/// The tasks that wait for a pool of threads. Of the addresses that have tasks waiting, the one
/// whose tasks have taken the least time goes next, and each address's own tasks go in order. It
/// has no thread, clock or lock of its own.
class FairQueue {
 public:
  struct Bounds {
    /// A task cannot be interrupted, so a pool has more threads than this. Another address then
    /// finds one free however long the running tasks take.
    std::size_t running_per_address = 1;
    std::size_t waiting_per_address = 0;
    std::size_t waiting = 0;
  };
  struct Job {
    Address address;
    Task task;
  };

  explicit FairQueue(const Bounds& bounds) : bounds_(bounds) {}

  [[nodiscard]] bool has_room_for(const Address& address) const;
  void push(const Address& address, Task task);
  /// Nothing if no task may start now. Call `finish` once the job has run.
  std::optional<Job> pop();
  void finish(const Address& address, std::chrono::nanoseconds taken);

  [[nodiscard]] std::size_t waiting() const { return waiting_; }

 private:
  /// The time that an address has had, and then a number that makes equals take turns.
  using Rank = std::tuple<std::chrono::nanoseconds, std::uint64_t, Address>;
  struct Client {
    std::deque<Task> tasks;
    std::size_t running = 0;
    std::chrono::nanoseconds taken{};
    /// Set while it is in `ready_`.
    std::optional<Rank> rank;
  };

  /// Lists the address in `ready_` if one of its tasks may start, and forgets it if it has none.
  void update(const Address& address, Client& client);

  Bounds bounds_;
  std::unordered_map<Address, Client> clients_;
  std::set<Rank> ready_;
  /// An address that has been idle starts level with the one that was served last.
  std::chrono::nanoseconds level_{};
  std::uint64_t turns_ = 0;
  std::size_t waiting_ = 0;
};

}  // namespace tickproof
