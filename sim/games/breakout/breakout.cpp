#include "sim/games/breakout/breakout.hpp"

#include <algorithm>
#include <cstdlib>

#include "sim/core/config.hpp"
#include "sim/parts/shorthand.hpp"

namespace tickproof::breakout {
namespace {

using namespace motion;

constexpr int wall_top = 96;
constexpr int brick_height = 28;
constexpr int widest_draw = 400;
constexpr int returns_before_a_nudge = 4;

constexpr Fixed edge = px(side);
constexpr Box left_wall{{-edge, -edge}, {0, 2 * edge}};
constexpr Box right_wall{{edge, -edge}, {2 * edge, 2 * edge}};
constexpr Box ceiling{{0, -edge}, {edge, 0}};

}  // namespace

Settings Settings::from(const Config& config) {
  return {
      .wall = {config.integer("columns"), config.integer("rows")},
      .brick_points = config.integer("brick_points"),
      .lives = config.integer("lives"),
      .paddle_size = config.integer("paddle_size"),
      .paddle_speed = config.integer("paddle_speed"),
      .ball_speed = config.integer("ball_speed"),
      .speedup = config.integer("speedup"),
      .top_speed = config.integer("top_speed"),
      .serve_ms = config.integer("serve_ms"),
  };
}

Box Settings::brick(Cell cell) const {
  const auto corner = [&](int x, int y) {
    return Vector{edge * x / wall.width, px(wall_top + (brick_height * y))};
  };
  return {corner(cell.x, cell.y), corner(cell.x + 1, cell.y + 1)};
}

Breakout::Breakout(const Settings& settings, const Seed& seed)
    : settings_(settings),
      random_(seed, 0),
      solids_(settings.wall.size()),
      paddle_(Axis::x, edge, px(paddle_y), px(settings.paddle_size)),
      lives_(settings.lives),
      ticks_to_serve_(ticks_in(settings.serve_ms)) {
  for (std::size_t i = 0; i < solids_.size(); ++i) {
    solids_[i] = settings.brick(settings.wall.cell_of(i));
  }
  solids_.insert(solids_.end(), {left_wall, right_wall, ceiling, paddle_.box()});
  carry_ball();
}

Refusal Breakout::act(Seat /*seat*/, const Action& action, const Moment& moment) {
  if (static_cast<Move>(action.verb) == Move::aim) {
    paddle_.aim_at(px(action.args[0]));
    moment.emit(Happening::aimed, {paddle_.aim()});
    return accepted;
  }
  if (!may_serve()) return {"in_play"};
  ticks_to_serve_ = 1;
  return accepted;
}

void Breakout::tick(const Moment& moment) {
  moved_at_ = moment.now();
  paddle_.glide(settings_.paddle_speed, ball_);
  solids_.back() = paddle_.box();

  const DeferredEvents deferred(moment);
  if (ticks_to_serve_ == 0) {
    fly(deferred.moment());
  } else {
    carry_ball();
    if (--ticks_to_serve_ == 0) serve(deferred.moment());
  }
  moment.emit(Happening::moved,
              {ball_.at.x, ball_.at.y, ball_.velocity.x, ball_.velocity.y, paddle_.place()});
  deferred.flush_to(moment);

  if (cleared()) {
    moment.emit(Happening::won);
  } else if (ball_.box().low.y > edge) {
    ticks_to_serve_ = ticks_in(settings_.serve_ms);
    moment.emit(Happening::missed, {--lives_});
    if (lives_ == 0) moment.emit(Happening::lost);
  }
}

std::vector<Action> Breakout::legal(Seat /*seat*/) const {
  std::vector<Action> actions;
  if (may_serve()) actions.push_back(action_of(Move::serve));
  for (int x = 0; x <= side; x += 64) actions.push_back(action_of(Move::aim, x));
  return actions;
}

void Breakout::view(Seat /*viewer*/, JsonWriter& json) const {
  json.field("width", side).field("height", side).key("bricks");
  settings_.wall.write_rows(json, [&](std::size_t brick) { return stands(brick) ? 1 : 0; });
  write_vector(json.key("ball"), ball_.at);
  write_vector(json.key("velocity"), ball_.velocity);
  json.field("paddle", paddle_.place()).field("aim", paddle_.aim());
  json.field("score", score()).field("lives", lives_).field("moved_at", moved_at_);
  const std::string_view ending = cleared() ? "won" : "lost";
  json.field("ending", over() ? std::optional(ending) : std::nullopt);
}

void Breakout::digest(Digester& digester) const {
  add_each(digester, ball_.at.x, ball_.at.y, ball_.velocity.x, ball_.velocity.y, speed_,
           paddle_.place(), paddle_.aim(), lives_, barren_returns_, ticks_to_serve_, moved_at_,
           random_.words_drawn());
  for (std::size_t i = 0; i < settings_.wall.size(); ++i) add_each(digester, stands(i));
}

std::int64_t Breakout::score() const {
  return static_cast<std::int64_t>(broken_) * settings_.brick_points;
}

void Breakout::carry_ball() {
  ball_ = {.at = {paddle_.place(), face_y}};
  speed_ = settings_.ball_speed;
  barren_returns_ = 0;
}

void Breakout::serve(const Moment& moment) {
  ball_.send(Axis::y, -speed_, draw_between(random_, -widest_draw, widest_draw));
  moment.emit(Happening::served);
}

void Breakout::fly(const Moment& moment) {
  ball_.fly(solids_, [&](std::size_t solid, Axis axis) {
    if (solid < settings_.wall.size()) {
      break_brick(solid, moment);
    } else if (solid + 1 == solids_.size() && axis == Axis::y) {
      send_back(moment);
    } else {
      moment.emit(Happening::bounced, {ball_.at.x, ball_.at.y});
    }
  });
}

void Breakout::break_brick(std::size_t brick, const Moment& moment) {
  solids_[brick] = {};
  ++broken_;
  barren_returns_ = 0;
  const int faster = std::max(speed_, std::min(speed_ + settings_.speedup, settings_.top_speed));
  ball_.velocity = {ball_.velocity.x * faster / speed_, ball_.velocity.y * faster / speed_};
  speed_ = faster;
  const Cell cell = settings_.wall.cell_of(brick);
  moment.emit(Happening::broke, {cell.x, cell.y, score()});
}

void Breakout::send_back(const Moment& moment) {
  const int contact = paddle_.contact(ball_);
  const bool leftwards = contact == 0 ? ball_.velocity.x < 0 : contact < 0;
  int slant = least_slant + (std::abs(contact) * (most_slant - least_slant) / whole);
  if (leftwards) slant = -slant;
  if (++barren_returns_ >= returns_before_a_nudge) {
    slant += draw_between(random_, -widest_draw, widest_draw);
  }
  ball_.send(Axis::y, -speed_, std::clamp(slant, -most_slant, most_slant));
  moment.emit(Happening::returned, {ball_.at.x, ball_.at.y});
}

}  // namespace tickproof::breakout
