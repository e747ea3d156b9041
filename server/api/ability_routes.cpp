#include <nlohmann/json.hpp>

#include "protocol/game_documents.hpp"
#include "server/api/routes.hpp"
#include "server/arcade.hpp"
#include "server/players/progress.hpp"

/// The routes for what only some games can do. They need no account, and store nothing.
namespace tickproof::routes {
namespace {

Result<RunSpec> spec_in(Arcade& arcade, const std::string& game, Fields& body,
                        const Json* changes) {
  const auto preset = body.optional_text("preset");
  const auto seed = body.optional_text("seed");
  if (body.failed()) return body.failure();
  const auto choice = arcade.catalogue.choose(game, preset);
  if (!choice) return choice.error();
  return choice->outline(changes, seed ? Seed::from_text(*seed) : arcade.entropy.seed());
}

}  // namespace

Reply resolve_duel(Arcade& arcade, const Call& call) {
  Body body = call.body();
  const std::string game = body.text("game");
  const std::span<const Json> setups = body.list("setups");
  if (setups.size() != 2) {
    body.fail("setups must be a list of 2, not of " + std::to_string(setups.size()));
  }
  const Result<RunSpec> spec = spec_in(arcade, game, body, body.find("config"));
  if (!spec) return spec.error();
  const Result<Duel> duel = fight_duel(*spec, setups[0], setups[1]);
  if (!duel) return duel.error();
  return json_response(document::duel(*duel));
}

Reply run_experiment(Arcade& arcade, const Call& call) {
  Body body = call.body();
  // A lab's cost is bounded for presets, and not for every config.
  if (body.find("config") != nullptr) body.fail("a lab on a server takes a preset, and no config");
  const Result<RunSpec> spec = spec_in(arcade, call.subject, body, nullptr);
  if (!spec) return spec.error();
  if (const Lab* lab = spec->game->lab; lab != nullptr && lab->slow) {
    return Failure{"no_lab", "this lab takes too long for a server; run `tickproof lab " +
                                 std::string(spec->game->id) + "`"};
  }
  const Result<Findings> findings = run_lab({*spec, body.json(), steady_ns});
  if (!findings) return findings.error();
  return json_response(document::findings(*spec, *findings));
}

Reply show_levels(Arcade& arcade, const Call& call) {
  if (const auto account = arcade.players.find(call.subject); !account) return account.error();
  const auto listing = arcade.catalogue.find(call.part);
  if (!listing) return listing.error();
  return json_response(document::levels(call.part, progress_of(arcade, call.subject, **listing)));
}

}  // namespace tickproof::routes
