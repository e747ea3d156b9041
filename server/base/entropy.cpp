#include "server/base/entropy.hpp"

#include <sodium.h>

#include <stdexcept>

namespace tickproof {

SystemEntropy::SystemEntropy() {
  if (sodium_init() < 0) throw std::runtime_error("the system has no source of randomness");
}

Seed SystemEntropy::seed() {
  Seed seed;
  randombytes_buf(seed.bytes.data(), seed.bytes.size());
  return seed;
}

}  // namespace tickproof
