#include "pig.hpp"

#include <utility>

#include "files.hpp"
#include "sim/parts/unhurried_bot.hpp"

namespace pig {
namespace {

using namespace tickproof;

// These two are in the order of the descriptor's verbs and events.
enum class Move : std::uint8_t { roll, bank };
enum class Happening : std::uint8_t { rolled, turn_over };

class Pig {
 public:
  Pig(int turns, const Seed& seed) : random_(seed, 0), turns_left_(turns) {}

  Refusal act(Seat /*seat*/, const Action& action, const Moment& moment) {
    if (static_cast<Move>(action.verb) == Move::roll) {
      die_ = draw_between(random_, 1, 6);
      pot_ = die_ == 1 ? 0 : pot_ + die_;
      moment.emit(Happening::rolled, {die_, pot_});
      if (die_ != 1) return accepted;
    } else if (pot_ == 0) {
      return {"empty_pot"};
    }
    banked_ += std::exchange(pot_, 0);
    --turns_left_;
    moment.emit(Happening::turn_over, {banked_, turns_left_});
    return accepted;
  }

  // Nothing happens without the player.
  static Millis next_tick() { return never; }
  static void tick(const Moment& /*moment*/) {}

  [[nodiscard]] bool over() const { return turns_left_ == 0; }
  [[nodiscard]] Outcome outcome() const { return {{.score = banked_}}; }

  [[nodiscard]] std::vector<Action> legal(Seat /*seat*/) const {
    if (pot_ == 0) return {action_of(Move::roll)};
    return {action_of(Move::roll), action_of(Move::bank)};
  }

  void view(Seat /*viewer*/, JsonWriter& json) const {
    json.field("die", die_).field("pot", pot_).field("banked", banked_).field("turns", turns_left_);
  }

  void digest(Digester& digester) const {
    add_each(digester, random_.words_drawn(), turns_left_, die_, pot_, banked_);
  }

 private:
  Random random_;
  int turns_left_;
  int die_ = 0;
  int pot_ = 0;
  int banked_ = 0;
};

/// Banks at twenty, from where another roll loses on average what it gains.
class CarefulBot final : public UnhurriedBot<Happening> {
  void hear(Happening happening, Integers integers) override {
    pot_ = happening == Happening::rolled ? integers[1] : 0;
  }
  std::optional<Millis> hesitation() override { return vary(500, 900); }
  std::optional<Action> choose() override { return action_of(pot_ < 20 ? Move::roll : Move::bank); }

  std::int64_t pot_ = 0;
};

Result<Game> make(const RunSpec& spec) {
  return Game(Pig(spec.config.integer("turns"), spec.seed));
}

std::unique_ptr<Bot> make_bot() { return std::make_unique<CarefulBot>(); }

}  // namespace

const Descriptor& descriptor() {
  static const Descriptor pig{
      .id = "pig",
      .secret = true,
      // Every player would get the same rolls, whatever they did.
      .fresh_seeds_only = true,
      .score = {"score", "points"},
      .verbs = {{"roll", {}, "Add a die to the pot. A one empties it, and ends the turn."},
                {"bank", {}, "Score the pot, and end the turn."}},
      .events = {{"rolled", {"die", "pot"}, "The die has fallen."},
                 {"turn_over", {"banked", "turns"}, "The pot is empty again."}},
      .view = {{"die", "The last roll, or 0."},
               {"pot", "What this turn has won so far."},
               {"banked", "The score."},
               {"turns", "How many are left."}},
      .settings = {{"turns", 5, {1, 50}}},
      .json = content_of(pig_files(), "pig.json"),
      .make = make,
      .make_bot = make_bot,
  };
  return pig;
}

}  // namespace pig
