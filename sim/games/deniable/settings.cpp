#include "sim/games/deniable/settings.hpp"

#include <nlohmann/json.hpp>

#include "sim/core/fields.hpp"

namespace tickproof::deniable {

Result<Settings> Settings::read(const Config& config) {
  Fields fields(config.json(), "config", "bad_config");
  Rows rows;
  for (const Json& row : fields.list("map")) {
    if (!row.is_string()) {
      fields.fail(must_be("map: row " + std::to_string(rows.size() + 1), "text", row));
      break;
    }
    rows.push_back(row.get<std::string>());
  }
  const auto par = fields.optional_integer("par", {1, limits::run_inputs});
  if (fields.failed()) return fields.failure();
  Result<Map> map = Map::read(std::move(rows));
  if (!map) return map.error();
  return Settings{std::move(*map), par};
}

}  // namespace tickproof::deniable
