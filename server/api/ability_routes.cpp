#include <nlohmann/json.hpp>

#include "protocol/game_documents.hpp"
#include "server/api/routes.hpp"
#include "server/base/clock.hpp"
#include "server/base/entropy.hpp"
#include "sim/catalogue.hpp"

namespace tickproof::routes {
namespace {

struct AbilityHandlers {
  Result<RunSpec> spec_in(const std::string& game, Fields& body, const Json* changes) const {
    const auto preset = body.optional_text("preset");
    const auto seed = body.optional_text("seed");
    if (body.failed()) return body.failure();
    const auto choice = catalogue.choose(game, preset);
    if (!choice) return choice.error();
    return choice->outline(changes, seed ? Seed::from_text(*seed) : entropy.seed());
  }

  Reply resolve_duel(const Call& call) const {
    Body body = call.body();
    const std::string game = body.text("game");
    const std::span<const Json> setups = body.list("setups");
    if (setups.size() != 2) {
      body.fail("setups must be a list of 2, not of " + std::to_string(setups.size()));
    }
    const Result<RunSpec> spec = spec_in(game, body, body.find("config"));
    if (!spec) return spec.error();
    const Result<Duel> duel = fight_duel(*spec, setups[0], setups[1]);
    if (!duel) return duel.error();
    return json_response(document::duel(*duel));
  }

  Reply run_experiment(const Call& call) const {
    Body body = call.body();
    // A lab's cost is bounded for presets, and not for every config.
    if (body.find("config") != nullptr)
      body.fail("a lab on a server takes a preset, and no config");
    const Result<RunSpec> spec = spec_in(call.subject, body, nullptr);
    if (!spec) return spec.error();
    if (const Lab* lab = spec->game->lab; lab != nullptr && lab->slow) {
      return Failure{"no_lab", "this lab takes too long for a server; run `tickproof lab " +
                                   std::string(spec->game->id) + "`"};
    }
    const Result<Findings> findings = run_lab({*spec, body.json(), steady_ns});
    if (!findings) return findings.error();
    return json_response(document::findings(*spec, *findings));
  }

  const Catalogue& catalogue;
  Entropy& entropy;
};

}  // namespace

Routes ability_routes(const Catalogue& catalogue, Entropy& entropy) {
  const auto to = methods_of(AbilityHandlers{catalogue, entropy});
  return {
      {"POST", "/api/v1/duels", to(&AbilityHandlers::resolve_duel), Work::simulation,
       Access::anyone, Rate::simulations},
      {"POST", "/api/v1/labs/*", to(&AbilityHandlers::run_experiment), Work::lab, Access::anyone,
       Rate::simulations},
  };
}

}  // namespace tickproof::routes
