#pragma once

#include <cstddef>
#include <stdexcept>

namespace tickproof {

/// A fault in this program. It ends the room or the request that met it, and nothing else.
class BrokenInvariant : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

/// Logs the rule, counts it and throws `BrokenInvariant`. The WebAssembly module has no exceptions,
/// so it defines this as a trap.
[[noreturn]] void report_broken_invariant(const char* rule);

/// How many have been broken since the process began, for the metrics and for tests.
std::size_t broken_invariants();

/// An assertion that stays on in every build. `rule` states what must be true.
inline void invariant(bool holds, const char* rule) {
  if (!holds) [[unlikely]] {
    report_broken_invariant(rule);
  }
}

}  // namespace tickproof
