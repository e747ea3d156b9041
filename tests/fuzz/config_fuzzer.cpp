#include <nlohmann/json.hpp>

#include "tests/fuzz/harness.hpp"

namespace tickproof::fuzz {
namespace {

void try_out(const Descriptor& game, const Result<Config>& config, std::string_view choices) {
  if (!config) {
    require_clear(config.error());
    return;
  }
  Result<Match> match = Match::start({&game, game.rules, *config, Seed::from_text(choices)});
  if (match) {
    play_a_little(std::move(*match), choices);
  } else {
    require_clear(match.error());
  }
}

}  // namespace

/// Takes `[game, values, choices of move]`. The values are tried as changes to the first preset,
/// and as a replay's whole config, whose bounds are wider.
void take(std::string_view bytes) {
  const auto document = parse_json(bytes);
  if (!document) return;
  const Json& parts = **document;
  if (!parts.is_array() || parts.size() != 3 || !parts[0].is_string() || !parts[2].is_string()) {
    return;
  }
  const Result<Choice> choice = catalogue().choose(parts[0].get<std::string>(), std::nullopt);
  if (!choice) return;
  const Descriptor& game = *choice->listing->game;
  const auto& choices = parts[2].get_ref<const std::string&>();
  try_out(game, choice->listing->configure(*choice->preset, &parts[1]), choices);
  try_out(game, Config::from_json(game, parts[1]), choices);
}

}  // namespace tickproof::fuzz
