#include "sim/games/flappy/flappy.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "sim/core/config.hpp"
#include "sim/parts/shorthand.hpp"

namespace tickproof::flappy {
namespace {

using namespace motion;

constexpr int shortest_pipe = 60;
constexpr Fixed half_bird = px(bird_size) / 2;
constexpr Fixed half_pipe = px(pipe_width) / 2;
constexpr Fixed landed_y = px(ground) - half_bird;

bool is_behind_bird(Vector pipe) { return pipe.x + half_pipe <= px(bird_x) - half_bird; }

}  // namespace

Settings Settings::from(const Config& config) {
  return {
      .gravity = config.integer("gravity"),
      .flap_speed = config.integer("flap_speed"),
      .fall_speed = config.integer("fall_speed"),
      .pipe_speed = config.integer("pipe_speed"),
      .pipe_ms = config.integer("pipe_ms"),
      .gap = config.integer("gap"),
      .gap_step = config.integer("gap_step"),
  };
}

Bird Settings::fallen(Bird bird) const {
  const Fixed pulled = bird.velocity + per_tick(per_tick(px(gravity)));
  const Fixed velocity = std::min(pulled, per_tick(px(fall_speed)));
  if (bird.y + velocity < half_bird) return {half_bird, 0};
  return {std::min(bird.y + velocity, landed_y), velocity};
}

int Settings::largest_step() const {
  const Millis open_ms = pipe_ms - ((pipe_width + bird_size) * 1000 / pipe_speed);
  const Millis climb = flap_speed * open_ms / 2000;
  const Millis fall = std::min(gravity * open_ms / 2000, Millis{fall_speed}) * open_ms / 1000;
  return static_cast<int>(std::min({Millis{gap_step}, climb, fall}));
}

Refusal Flappy::act(Seat /*seat*/, const Action& /*action*/, const Moment& moment) {
  bird_.velocity = -per_tick(px(settings_.flap_speed));
  moment.emit(Happening::flapped, {bird_.velocity});
  return accepted;
}

void Flappy::tick(const Moment& moment) {
  moved_at_ = moment.now();
  const Fixed stride = per_tick(px(settings_.pipe_speed));
  bird_ = settings_.fallen(bird_);
  scrolled_ += stride;
  moment.emit(Happening::moved, {bird_.y, bird_.velocity, scrolled_});

  move_pipes(stride, moment);
  if (moved_at_ >= pipe_due_at_) add_pipe(moment);
  ending_ = collision();
  if (over()) moment.emit(Happening::crashed, {ending_ == Ending::floor ? 1 : 0});
}

void Flappy::view(Seat /*viewer*/, JsonWriter& json) const {
  json.field("width", width).field("height", height).field("ground", ground);
  write_vector(json.key("bird"), {px(bird_x), bird_.y});
  json.field("velocity", bird_.velocity).key("pipes").begin_array();
  for (const Vector pipe : pipes_) write_vector(json, pipe);
  json.end_array().field("scrolled", scrolled_).field("score", score_).field("moved_at", moved_at_);
  constexpr std::array<std::optional<std::string_view>, 3> endings{
      {std::nullopt, "pipe", "ground"}};
  json.field("ending", endings[static_cast<std::size_t>(ending_)]);
}

void Flappy::digest(Digester& digester) const {
  add_each(digester, bird_.y, bird_.velocity, scrolled_, score_, moved_at_, pipe_due_at_, last_gap_,
           ending_, random_.words_drawn(), pipes_.size());
  for (const Vector pipe : pipes_) add_each(digester, pipe.x, pipe.y);
}

void Flappy::move_pipes(Fixed stride, const Moment& moment) {
  for (Vector& pipe : pipes_) {
    const bool was_behind = is_behind_bird(pipe);
    pipe.x -= stride;
    if (!was_behind && is_behind_bird(pipe)) moment.emit(Happening::passed, {++score_});
  }
  std::erase_if(pipes_, [](Vector pipe) { return pipe.x + half_pipe < 0; });
}

void Flappy::add_pipe(const Moment& moment) {
  const int margin = shortest_pipe + (settings_.gap / 2);
  const int step = settings_.largest_step();
  last_gap_ = draw_between(random_, std::max(margin, last_gap_ - step),
                           std::min(ground - margin, last_gap_ + step));
  pipe_due_at_ += settings_.pipe_ms;
  pipes_.push_back({px(width) + half_pipe, px(last_gap_)});
  moment.emit(Happening::piped, {pipes_.back().x, pipes_.back().y});
}

Flappy::Ending Flappy::collision() const {
  if (bird_.y == landed_y) return Ending::floor;
  // A pipe extends without end from its gap, so no vertical speed can carry the bird past one.
  const auto touches = [&](Vector pipe) {
    return std::abs(pipe.x - px(bird_x)) < half_pipe + half_bird &&
           std::abs(pipe.y - bird_.y) > (px(settings_.gap) / 2) - half_bird;
  };
  return std::ranges::any_of(pipes_, touches) ? Ending::pipe : Ending::none;
}

}  // namespace tickproof::flappy
