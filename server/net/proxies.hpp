#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "sim/core/result.hpp"

namespace tickproof {

/// The proxies whose word on a client's address is believed.
class Proxies {
 public:
  /// Takes addresses, and networks such as `10.0.0.0/8`. Fails with `bad_usage`.
  static Result<Proxies> named(const std::vector<std::string>& networks);

  [[nodiscard]] bool has(std::string_view address) const;
  /// Whom a request counts against. `forwarded_for` is all its `X-Forwarded-For`, with commas
  /// between. An IPv6 address stands for its /64, since one household has all of that.
  [[nodiscard]] std::string client(std::string_view peer, std::string_view forwarded_for) const;

 private:
  /// IPv4 is held as IPv6 maps it.
  struct Network {
    std::array<unsigned char, 16> bytes{};
    std::int64_t bits = 0;
  };

  std::vector<Network> networks_;
};

}  // namespace tickproof
