#include "sim/core/config.hpp"

#include <nlohmann/json.hpp>

#include "sim/core/descriptor.hpp"
#include "sim/core/fields.hpp"
#include "sim/core/hex.hpp"

namespace tickproof {

struct Config::Values {
  Json json;
  std::string text;
  std::string fingerprint;
};

Result<Config> Config::from_json(const Descriptor& game, const Json& values) {
  Fields fields(values, "config", "bad_config");
  if (fields.failed()) return fields.failure();

  Json complete = values;
  // Fallbacks stay out of the fingerprint, so that adding a setting starts no new board.
  Json deciding = Json::object();
  for (const Setting& setting : game.settings) {
    const auto number =
        fields.optional_integer(setting.key, setting.bounds).value_or(setting.fallback);
    complete[setting.key] = number;
    if (number != setting.fallback) deciding[setting.key] = number;
  }
  for (const std::string_view key : game.content_keys) {
    // Indexing turns missing content into null. The game's `make` decides whether that is allowed.
    deciding[key] = complete[key];
  }
  // So boards, tickets and tournaments all tell one version of a script from another.
  if (!game.script.empty()) deciding["@script"] = game.script;
  if (fields.failed()) return fields.failure();

  std::string text = dump_json(complete);
  return Config(std::make_shared<const Values>(
      Values{std::move(complete), std::move(text), to_hex(digest_of_text(dump_json(deciding)))}));
}

Result<Config> Config::from_text(const Descriptor& game, std::string_view text) {
  const auto values = parse_json(text);
  return values ? from_json(game, **values) : values.error();
}

int Config::integer(std::string_view key) const { return values_->json.at(key).get<int>(); }

const Json& Config::json() const { return values_->json; }

const std::string& Config::text() const { return values_->text; }

const std::string& Config::fingerprint() const { return values_->fingerprint; }

}  // namespace tickproof
