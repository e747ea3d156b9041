#include "sim/games/blackpowder/bot.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/games/blackpowder/blackpowder.hpp"
#include "sim/games/blackpowder/planner.hpp"
#include "sim/match3/encoding.hpp"

namespace tickproof::blackpowder {
namespace {

/// The bot waits this long so that a spectator can read the cards and the verdict.
constexpr Millis reading_ms = 2200;

Gang gang_in(const Json& ids, const Settings& settings) {
  Gang gang;
  for (const Json& id : ids) {
    const auto found = std::ranges::find(settings.gunhands, id.get<std::string>(), &Gunhand::id);
    gang.push_back(static_cast<std::size_t>(found - settings.gunhands.begin()));
  }
  return gang;
}

match3::Board crate_in(const Json& view) {
  return match3::board_of_rows(view.at("crate").get<std::vector<std::vector<int>>>());
}

/// Picks the hire that gives the gang which could do most with the visible crate.
Action choose_hire(const Settings& settings, const Json& view, const std::vector<Action>& legal) {
  const Gang gang = gang_in(view.at("gang"), settings);
  const Gang offer = gang_in(view.at("offer"), settings);
  const match3::Board crate = crate_in(view);
  return std::ranges::max(legal, {}, [&](const Action& action) {
    Gang hired = gang;
    const std::size_t offered = offer[static_cast<std::size_t>(action.args[0])];
    const auto verb = static_cast<Order>(action.verb);
    if (verb == Order::hire) hired.push_back(offered);
    if (verb == Order::replace) hired[static_cast<std::size_t>(action.args[1])] = offered;
    return Planner(settings, hired, gang_in(view.at("rival"), settings))
        .shortlist(crate, full_effort)
        .best_worth;
  });
}

int previewed_worth(const Json& preview, const Planner& planner, std::size_t range) {
  int worth = 0;
  for (const Json& step : preview) {
    const auto is_dust = [](const Json& token) { return token[2] == dust_token; };
    worth +=
        planner.worth(range, step.at("damage")[range], step.at("healing")[range],
                      step.at("deed") == "fire" && std::ranges::any_of(step.at("tokens"), is_dust));
  }
  return worth;
}

class GangBoss final : public Bot {
 public:
  Decision decide(const Sight& sight) override {
    const std::vector<Action> legal = sight.legal();
    if (legal.empty()) return {};
    const JsonDocument view = sight.view();
    const Settings settings = *Settings::from(sight.config());
    if (view->at("phase") == "pack") return {pack(settings, *view)};

    round_ = {};
    has_read_ = !has_read_;
    if (has_read_) return {.rest_ms = reading_ms};
    return {view->at("phase") == "hire" ? choose_hire(settings, *view, legal) : order(Order::next)};
  }

 private:
  struct Round {
    /// The packings still to preview, which are taken from the back.
    std::vector<Packing> untried;
    /// The swaps that are applied to the crate now.
    Packing made;
    Packing best;
    std::size_t best_range = 0;
    int best_worth = -1;
  };

  Action pack(const Settings& settings, const Json& view) {
    const Planner planner(settings, gang_in(view.at("gang"), settings),
                          gang_in(view.at("rival"), settings));
    if (round_.untried.empty() && round_.best_worth < 0) {
      round_.untried = planner.shortlist(crate_in(view), full_effort).packings;
    }
    if (!round_.untried.empty() && round_.made == round_.untried.back()) {
      judge(planner, view.at("preview"));
      round_.untried.pop_back();
    }
    const Packing& wanted = round_.untried.empty() ? round_.best : round_.untried.back();
    return round_.made == wanted ? order(Order::call, round_.best_range) : step_towards(wanted);
  }

  void judge(const Planner& planner, const Json& preview) {
    for (std::size_t range = 0; range < range_names.size(); ++range) {
      const int worth = previewed_worth(preview, planner, range);
      if (worth <= round_.best_worth) continue;
      round_.best = round_.made;
      round_.best_range = range;
      round_.best_worth = worth;
    }
  }

  Action step_towards(const Packing& wanted) {
    Packing& made = round_.made;
    if (std::ranges::mismatch(made, wanted).in1 != made.end()) {
      made.pop_back();
      return order(Order::undo);
    }
    return made.emplace_back(wanted[made.size()]).as_action(order(Order::swap).verb);
  }

  Round round_;
  bool has_read_ = false;
};

}  // namespace

std::unique_ptr<Bot> make_bot() { return std::make_unique<GangBoss>(); }

}  // namespace tickproof::blackpowder
