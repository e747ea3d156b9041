#pragma once

#include "server/base/address.hpp"
#include "server/base/rate_limit.hpp"

namespace tickproof {

/// Whose quota a write counts against. Either may be empty.
struct Payer {
  std::string account;
  Address address;
};

/// Bounds how fast one account, and one address, can fill the disk. Work is let in while any of the
/// quota is left and is charged afterwards, so nothing that was accepted is ever lost to it. Any
/// thread may use it.
class StorageQuota {
 public:
  StorageQuota(const Clock& clock, bool enforced)
      : accounts_(limits::stored_bytes_per_account, clock, enforced),
        addresses_(limits::stored_bytes_per_address, clock, enforced) {}

  std::optional<RateRefusal> check(const Payer& payer) {
    auto refusal = accounts_.check(payer.account);
    return refusal ? refusal : addresses_.check(payer.address);
  }

  /// A negative number gives bytes back.
  void charge(const Payer& payer, std::int64_t bytes) {
    if (bytes == 0) return;
    if (!payer.account.empty()) accounts_.charge(payer.account, bytes);
    if (!payer.address.empty()) addresses_.charge(payer.address, bytes);
  }

 private:
  RateLimit accounts_;
  RateLimit addresses_;
};

}  // namespace tickproof
