#include "server/base/invariant.hpp"

#include <spdlog/spdlog.h>
#include <atomic>

namespace tickproof {
namespace {

std::atomic<std::size_t>& count_of_broken() {
  static std::atomic<std::size_t> count = 0;
  return count;
}

}  // namespace

void report_broken_invariant(const char* rule) {
  ++count_of_broken();
  spdlog::error("broken invariant: {}", rule);
  throw BrokenInvariant(rule);
}

std::size_t broken_invariants() { return count_of_broken(); }

}  // namespace tickproof
