#pragma once

#include <string>

#include "sim/core/seed.hpp"

namespace tickproof {

/// The source of seeds, ids and tokens. Any thread may draw from it.
class Entropy {
 public:
  virtual ~Entropy() = default;
  virtual Seed seed() = 0;

  /// 80 bits: public, and short enough for a link.
  std::string id() { return seed().hex().substr(0, 20); }
  std::string token() { return seed().hex(); }
};

/// The operating system's generator, through libsodium.
class SystemEntropy final : public Entropy {
 public:
  SystemEntropy();
  Seed seed() override;
};

}  // namespace tickproof
