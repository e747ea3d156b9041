#pragma once

#include <mutex>
#include <optional>
#include <unordered_map>

#include "server/base/address.hpp"
#include "server/base/limits.hpp"
#include "sim/core/result.hpp"

namespace tickproof {

/// Counts how much of a shared resource each address holds. Any thread may use it.
class Budget {
 public:
  /// Some of the resource, held for as long as this lives. It starts with none.
  class Lease {
   public:
    Lease() = default;
    Lease(Budget& budget, Address address) : budget_(&budget), address_(std::move(address)) {}
    Lease(Lease&& other) noexcept { swap(other); }
    Lease& operator=(Lease&& other) noexcept {
      swap(other);
      return *this;
    }
    ~Lease() { release(); }

    /// Holds this much from now on. If that is more than there is room for, nothing changes.
    [[nodiscard]] std::optional<Failure> resize(std::size_t amount);
    /// The same, for what is there already and cannot be refused.
    void force(std::size_t amount);
    void release() noexcept;

   private:
    void swap(Lease& other) noexcept;
    /// The caller holds the budget's mutex.
    void set(std::size_t amount);

    Budget* budget_ = nullptr;
    Address address_;
    std::size_t amount_ = 0;
  };

  /// With no `shares`, one address may take the whole total.
  Budget(const limits::Shared& terms, bool shares) : terms_(terms), shares_(shares) {}

  [[nodiscard]] std::size_t held() const;

 private:
  [[nodiscard]] std::optional<Failure> check(const Address& address, std::size_t more) const;

  limits::Shared terms_;
  bool shares_;
  mutable std::mutex mutex_;
  std::size_t held_ = 0;
  std::unordered_map<Address, std::size_t> by_address_;
};

}  // namespace tickproof
