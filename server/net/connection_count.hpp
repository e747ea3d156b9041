#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

#include "sim/core/result.hpp"

namespace tickproof {

/// The connections that are open on all threads, and whose they are.
class ConnectionCount {
 public:
  /// One connection's place, for as long as this lives.
  class Place {
   public:
    /// An empty address has no limit of its own.
    Place(ConnectionCount& count, std::string address);
    Place(const Place&) = delete;
    Place& operator=(const Place&) = delete;
    ~Place();

    /// `busy` or `rate_limited`, if there was no room. It then holds no place.
    [[nodiscard]] const std::optional<Failure>& refusal() const { return refusal_; }

   private:
    ConnectionCount* count_;
    std::string address_;
    std::optional<Failure> refusal_;
  };

  ConnectionCount(std::size_t most, std::size_t most_per_address)
      : most_(most), most_per_address_(most_per_address) {}

  std::size_t open() {
    const std::scoped_lock lock(mutex_);
    return open_;
  }

 private:
  std::size_t most_;
  std::size_t most_per_address_;
  std::mutex mutex_;
  std::size_t open_ = 0;
  std::unordered_map<std::string, std::size_t> by_address_;
};

}  // namespace tickproof
