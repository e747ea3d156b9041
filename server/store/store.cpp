#include "server/store/store.hpp"

#include <chrono>

#include "sim/core/json_writer.hpp"

namespace tickproof {

StoreError cannot_use(const std::string& name, const std::string& why) {
  return StoreError{"cannot use the database " + JsonWriter().value(name).take() + ": " + why};
}

void Store::transact_observed(Access access, const Work& work) {
  const auto started = std::chrono::steady_clock::now();
  const auto tell = [&](bool failed) {
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started;
    if (observer_) observer_(access, taken.count(), failed);
  };
  bool has_posted = false;
  try {
    transact(access, [&](Transaction& db) {
      const std::size_t before = db.notices_posted();
      work(db);
      has_posted = db.notices_posted() != before;
    });
  } catch (const StoreError&) {
    tell(true);
    throw;
  }
  tell(false);
  if (has_posted && after_notices_) after_notices_();
}

}  // namespace tickproof
