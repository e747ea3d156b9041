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
  try {
    transact(access, work);
  } catch (const StoreError&) {
    tell(true);
    throw;
  }
  tell(false);
}

}  // namespace tickproof
