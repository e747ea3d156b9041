#include "sim/parts/motion.hpp"

#include <algorithm>
#include <cstdlib>

namespace tickproof::motion {
namespace {

Axis other(Axis axis) { return axis == Axis::x ? Axis::y : Axis::x; }

/// The square root, rounded down, by Newton's method. `square` must be at least 1.
std::int64_t square_root(std::int64_t square) {
  std::int64_t root = square;
  for (std::int64_t next = (root + 1) / 2; next < root; next = (root + (square / root)) / 2) {
    root = next;
  }
  return root;
}

}  // namespace

void write_vector(JsonWriter& json, Vector vector) {
  json.begin_array().value(vector.x).value(vector.y).end_array();
}

Box Box::around(Vector middle, Vector half) {
  return {{middle.x - half.x, middle.y - half.y}, {middle.x + half.x, middle.y + half.y}};
}

Fixed Box::overlap(const Box& other, Axis axis) const {
  return std::min(high[axis], other.high[axis]) - std::max(low[axis], other.low[axis]);
}

bool Box::overlaps(const Box& other) const {
  return overlap(other, Axis::x) > 0 && overlap(other, Axis::y) > 0;
}

Fixed Box::free_run(Axis axis, Fixed distance, const Box& solid) const {
  if (overlap(solid, other(axis)) <= 0) return distance;
  const Fixed gap = distance > 0 ? solid.low[axis] - high[axis] : low[axis] - solid.high[axis];
  return gap < 0 ? distance : std::clamp(distance, -gap, gap);
}

void Ball::send(Axis axis, int px_per_s, int slant) {
  const Fixed speed = per_tick(px(px_per_s));
  const std::int64_t length = square_root((Fixed{whole} * whole) + (Fixed{slant} * slant));
  velocity[axis] = speed * whole / length;
  velocity[other(axis)] = std::abs(speed) * slant / length;
}

std::optional<std::size_t> Ball::sweep(Axis axis, int step, std::span<const Box> solids) {
  const Fixed wanted = (velocity[axis] * (step + 1) / steps) - (velocity[axis] * step / steps);
  const Box from = box();
  std::optional<std::size_t> hit;
  Fixed run = wanted;
  Fixed widest = 0;
  for (std::size_t i = 0; i < solids.size(); ++i) {
    const Fixed free = from.free_run(axis, wanted, solids[i]);
    if (free == wanted) continue;
    const Fixed width = from.overlap(solids[i], other(axis));
    if (std::abs(free) < std::abs(run) || (free == run && width > widest)) {
      hit = i;
      run = free;
      widest = width;
    }
  }
  at[axis] += run;
  if (hit) velocity[axis] = -velocity[axis];
  return hit;
}

Paddle::Paddle(Axis axis, Fixed track, Fixed across, Fixed length)
    : axis_(axis), track_(track), aim_(track / 2) {
  middle_[axis] = aim_;
  middle_[other(axis)] = across;
  half_[axis] = length / 2;
  half_[other(axis)] = half_thickness;
}

void Paddle::aim_at(Fixed place) { aim_ = std::clamp(place, half_[axis_], track_ - half_[axis_]); }

void Paddle::glide(int px_per_s, const Ball& ball) {
  const Fixed most = per_tick(px(px_per_s));
  middle_[axis_] += box().free_run(axis_, std::clamp(aim_ - place(), -most, most), ball.box());
}

int Paddle::contact(const Ball& ball) const {
  return static_cast<int>((ball.at[axis_] - place()) * whole / (half_[axis_] + Ball::radius));
}

Fixed between_walls(Fixed place, Fixed track) {
  const Fixed room = track - (2 * Ball::radius);
  const Fixed gone = std::abs(place - Ball::radius) % (2 * room);
  return Ball::radius + std::min(gone, (2 * room) - gone);
}

void DeferredEvents::flush_to(const Moment& moment) const {
  for (const Event& event : log_.events()) {
    moment.emit_to(event.audience, event.kind, log_.args(event));
  }
}

}  // namespace tickproof::motion
