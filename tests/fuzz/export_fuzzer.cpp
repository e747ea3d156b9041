#include "replays/tournament/audit.hpp"
#include "tests/fuzz/harness.hpp"

namespace tickproof::fuzz {

void take(std::string_view bytes) {
  if (const Result<Audited> audited = audit(catalogue(), bytes); !audited) {
    require_clear(audited.error());
  }
}

}  // namespace tickproof::fuzz
