#include <nlohmann/json.hpp>

#include "protocol/game_documents.hpp"
#include "server/api/routes.hpp"
#include "server/arcade.hpp"
#include "server/players/progress.hpp"
#include "sim/core/fields.hpp"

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
  const auto body = call.json_body();
  if (!body) return body.error();
  Fields fields(**body, "the body", "bad_request");
  const std::string game = fields.text("game");
  const std::span<const Json> setups = fields.list("setups");
  if (setups.size() != 2) {
    fields.fail("setups must be a list of 2, not of " + std::to_string(setups.size()));
  }
  const Result<RunSpec> spec = spec_in(arcade, game, fields, fields.find("config"));
  if (!spec) return spec.error();
  const Result<Duel> duel = fight_duel(*spec, setups[0], setups[1]);
  if (!duel) return duel.error();
  return json_response(document::duel(*duel));
}

Reply run_experiment(Arcade& arcade, const Call& call) {
  const auto body = call.json_body();
  if (!body) return body.error();
  Fields fields(**body, "the body", "bad_request");
  // Presets only: a lab's cost is bounded for those, and not for every config.
  const Result<RunSpec> spec = spec_in(arcade, call.subject, fields, nullptr);
  if (!spec) return spec.error();
  if (const Lab* lab = spec->game->lab; lab != nullptr && lab->slow) {
    return Failure{"no_lab", "this lab takes too long for a server; run `tickproof lab " +
                                 std::string(spec->game->id) + "`"};
  }
  const Result<Findings> findings = run_lab({*spec, **body, steady_ns});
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
