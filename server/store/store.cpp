#include "server/store/store.hpp"

#include <chrono>

#include "server/store/storage_meter.hpp"
#include "sim/core/json_writer.hpp"

namespace tickproof {

StoreError cannot_use(const std::string& name, const std::string& why) {
  return StoreError{"cannot use the database " + JsonWriter().value(name).take() + ": " + why};
}

int Transaction::execute(const std::string& sql, Values values) {
  const int rows = change_rows(sql, values);
  if (rows == 0) return rows;
  // A short value is likely to be in indexes too, and a long one leaves part of a page empty. An
  // update adds little, unless it brings a long value.
  constexpr std::size_t for_a_row = 400;
  constexpr std::size_t half_a_page = 2048;
  constexpr std::size_t short_bytes = 128;
  const bool is_insert = sql.starts_with("INSERT");
  std::size_t bytes = is_insert ? for_a_row : 0;
  for (const SqlValue& value : values) {
    std::size_t size = 0;
    if (const auto* text = std::get_if<const std::string*>(&value.held)) size = (*text)->size();
    if (const auto* text = std::get_if<const PackedText*>(&value.held))
      size = (*text)->bytes.size();
    if (is_insert || size > short_bytes) bytes += size + std::min(2 * size, half_a_page);
  }
  bytes_added_ += static_cast<std::int64_t>(bytes);
  return rows;
}

void Store::transact_observed(Access access, const Work& work) {
  const auto started = std::chrono::steady_clock::now();
  const auto tell = [&](bool failed) {
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started;
    if (observer_) observer_(access, taken.count(), failed);
  };
  bool has_posted = false;
  std::int64_t bytes_added = 0;
  try {
    transact(access, [&](Transaction& db) {
      const std::size_t before = db.notices_posted();
      db.take_bytes_added();
      work(db);
      bytes_added = db.take_bytes_added();
      has_posted = db.notices_posted() != before;
    });
  } catch (const StoreError&) {
    tell(true);
    throw;
  }
  tell(false);
  StorageMeter::note(bytes_added);
  if (has_posted && after_notices_) after_notices_();
}

}  // namespace tickproof
