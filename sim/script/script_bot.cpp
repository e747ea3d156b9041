#include "sim/script/script_bot.hpp"

#include <algorithm>

#include "sim/core/limits.hpp"
#include "sim/core/notation.hpp"
#include "sim/script/script.hpp"

namespace tickproof {
namespace {

/// The pace of a turn-based demo, and of random moves in any game.
constexpr Millis turn_ms = 400;
/// Nothing says that a script's bot will ever finish, so it quits after this much game time.
constexpr Millis own_bot_ms = 30 * limits::minute_ms;
constexpr Millis random_bot_ms = 3 * limits::minute_ms;

class ScriptBot final : public Bot {
 public:
  Decision decide(const Sight& sight) override {
    const Script& script = Script::of(sight.game());
    const bool is_own = script.has("bot");
    if (sight.now() >= (is_own ? own_bot_ms : random_bot_ms)) return {.quits = true};
    if (is_own) return ask(script, sight);
    return {any_legal(script, sight), turn_ms};
  }

 private:
  std::optional<Action> any_legal(const Script& script, const Sight& sight) {
    const bool must_try = !script.candidates.empty();
    std::vector<Action> left = must_try ? script.candidates : sight.legal();
    for (; !left.empty(); left.pop_back()) {
      std::swap(left[random_.below(static_cast<std::uint32_t>(left.size()))], left.back());
      if (!must_try || sight.allows(left.back())) return left.back();
    }
    return std::nullopt;
  }

  Decision ask(const Script& script, const Sight& sight) {
    const auto defeat = [](const std::string& detail) {
      return Decision{.defeat = Failure{"bot_failed", detail}};
    };
    if (!instance_) {
      auto opened = script.open(random_);
      if (!opened) return defeat(opened.error().detail);
      instance_ = std::move(*opened);
    }
    JsonWriter json;
    json.begin_array().raw(sight.view_text()).begin_array();
    // Finding the legal actions can cost far more than the bot does.
    for (const Action& action :
         script.has("bot_reads_legal") ? sight.legal() : std::vector<Action>()) {
      write_action(json, script, action);
    }
    const std::string text = json.end_array().end_array().take();
    const auto answer =
        instance_->call({HostCall::bot, {}, text, &random_, limits::script_start_steps});
    if (!answer) return defeat(answer.error().detail);
    if (answer->text.empty()) return {};

    const auto list = parse_json(answer->text);
    const Result<Action> action = list ? parse_action(script, **list) : list.error();
    if (!action) return defeat(script.place_of("bot") + action.error().detail);
    return {*action, script.real_time ? script.tick_ms : turn_ms};
  }

  /// The bot has an instance of its own, so that it cannot reach the state.
  std::shared_ptr<ScriptInstance> instance_;
  Random random_{{}, 0};
};

}  // namespace

std::unique_ptr<Bot> make_script_bot() { return std::make_unique<ScriptBot>(); }

}  // namespace tickproof
