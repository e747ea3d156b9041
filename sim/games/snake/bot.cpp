#include "sim/games/snake/bot.hpp"

#include <deque>
#include <nlohmann/json.hpp>

#include "sim/games/snake/cycle.hpp"
#include "sim/games/snake/snake.hpp"

#include "sim/parts/shorthand.hpp"

namespace tickproof::snake {
namespace {

Cell cell_from(const Json& pair) { return {pair[0].get<int>(), pair[1].get<int>()}; }

/// Follows a Hamiltonian cycle, and keeps the body in cycle order from tail to head. The next cell
/// of the cycle is then always free or the tail's, so there is always a safe move.
class CycleBot final : public Bot {
 public:
  Decision decide(const Sight& sight) override {
    if (body_.empty()) look(*sight.view());
    follow(sight.news());
    const Heading wanted = choose();
    if (wanted == heading_) return {};
    heading_ = wanted;
    return {action_of(wanted)};
  }

 private:
  void look(const Json& view) {
    const int width = view["width"].get<int>();
    const int height = view["height"].get<int>();
    cells_ = width * height;
    cycle_ = Cycle(width, height);
    food_ = cell_from(view["food"]);
    for (const Json& pair : view["body"]) body_.push_back(cell_from(pair));
    if (cycle_.distance(body_.back(), body_[1]) > cycle_.distance(body_.back(), body_.front())) {
      cycle_.reverse();
    }
  }

  void follow(const EventLog& news) {
    for (const Event& event : news.events()) {
      const auto kind = static_cast<Happening>(event.kind);
      if (kind != Happening::moved && kind != Happening::food) continue;
      const auto args = news.args(event);
      const Cell cell{static_cast<int>(args[0]), static_cast<int>(args[1])};
      if (kind == Happening::food) {
        food_ = cell;
      } else {
        body_.push_front(cell);
        if (args[2] == 0) body_.pop_back();
      }
    }
  }

  [[nodiscard]] Heading choose() const {
    Heading best = heading_;
    int best_merit = 0;
    for (const Heading heading : headings) {
      const int merit = merit_of(step(body_.front(), heading));
      if (merit > best_merit) {
        best = heading;
        best_merit = merit;
      }
    }
    return best;
  }

  /// Rates a move onto `target`. Higher is better, and 0 means that the move must not be made.
  [[nodiscard]] int merit_of(Cell target) const {
    if (!cycle_.covers(target)) return 0;
    const int length = static_cast<int>(body_.size());
    const int ahead = cycle_.distance(body_.front(), target);
    const int to_tail = cycle_.distance(body_.front(), body_.back());

    if (ahead == 1 && to_tail == 1) {
      // Eating at the tail's position in the cycle would break the body's order, which is safe only
      // for the last food.
      if (target == food_) return length + 1 == cells_ ? 2 : 0;
      return target == body_.back() ? 1 : 0;
    }
    // A short cut leaves gaps in the body, which cost more than they save on a crowded board.
    constexpr int room_to_grow = 3;
    // Reaching the food's position in the cycle is not enough, since on an odd board two cells
    // share a position.
    const bool keeps_food_ahead = target == food_ || ahead < cycle_.distance(body_.front(), food_);
    const bool cuts_safely =
        2 * length < cells_ && ahead + room_to_grow < to_tail && keeps_food_ahead;
    if (ahead == 0 || (ahead > 1 && !cuts_safely)) return 0;
    return (2 * ahead) + (target == food_ ? 1 : 0);
  }

  Cycle cycle_;
  int cells_ = 0;
  std::deque<Cell> body_;
  Cell food_;
  Heading heading_ = Heading::right;
};

}  // namespace

std::unique_ptr<Bot> make_bot() { return std::make_unique<CycleBot>(); }

}  // namespace tickproof::snake
