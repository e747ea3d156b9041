#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "sim/core/events.hpp"
#include "sim/core/json_writer.hpp"

/// Fixed-point motion and swept collision, as docs/games/motion.md gives them.
namespace tickproof::motion {

/// A length in 256ths of a pixel, or a speed in 256ths of a pixel per tick.
using Fixed = std::int64_t;

inline constexpr Millis tick_ms = 16;
/// The fixed-point value of 1 for slants and for contact points, which are in thousandths.
inline constexpr int whole = 1000;

constexpr Fixed px(std::int64_t pixels) { return pixels * 256; }
constexpr int whole_pixels(Fixed length) { return static_cast<int>(length / px(1)); }
constexpr Fixed per_tick(Fixed per_second) { return per_second * tick_ms / 1000; }
constexpr int ticks_in(Millis ms) { return static_cast<int>((ms + tick_ms - 1) / tick_ms); }

enum class Axis : std::uint8_t { x, y };

struct Vector {
  Fixed x = 0;
  Fixed y = 0;

  Fixed& operator[](Axis axis) { return axis == Axis::x ? x : y; }
  Fixed operator[](Axis axis) const { return axis == Axis::x ? x : y; }
  friend bool operator==(Vector, Vector) = default;
};

void write_vector(JsonWriter& json, Vector vector);

/// An axis-aligned rectangle. A box with no area, such as the default one, blocks nothing.
struct Box {
  Vector low;
  Vector high;

  static Box around(Vector middle, Vector half);
  /// The length of the overlap along one axis, which is zero or negative if there is none.
  [[nodiscard]] Fixed overlap(const Box& other, Axis axis) const;
  [[nodiscard]] bool overlaps(const Box& other) const;
  /// How much of `distance` this box can go along the axis before it touches `solid`.
  [[nodiscard]] Fixed free_run(Axis axis, Fixed distance, const Box& solid) const;
};

struct Ball {
  static constexpr Fixed radius = px(7);

  [[nodiscard]] Box box() const { return Box::around(at, {radius, radius}); }
  [[nodiscard]] bool moving() const { return velocity != Vector{}; }

  /// Sets the velocity: along `axis`, forwards for a positive speed, and with a sideways slope of
  /// `slant` thousandths.
  void send(Axis axis, int px_per_s, int slant);

  /// Moves the ball for one tick. After each rebound, `on_hit` gets the solid's index and the axis,
  /// and may change the velocity and the solids.
  template <class OnHit>
  void fly(std::span<const Box> solids, OnHit on_hit) {
    for (int step = 0; step < steps; ++step) {
      for (const Axis axis : {Axis::x, Axis::y}) {
        if (const auto solid = sweep(axis, step, solids)) on_hit(*solid, axis);
      }
    }
  }

  Vector at;
  Vector velocity;

  static constexpr int steps = 4;
  /// Makes one of a tick's steps along one axis, and returns the index of the solid that was hit,
  /// if any. Moving one axis at a time avoids rounding.
  std::optional<std::size_t> sweep(Axis axis, int step, std::span<const Box> solids);
};

class Paddle {
 public:
  static constexpr Fixed half_thickness = px(7);

  /// The paddle slides along `axis` between 0 and `track`, and starts half way. `across` is its
  /// fixed position on the other axis.
  Paddle(Axis axis, Fixed track, Fixed across, Fixed length);

  void aim_at(Fixed place);
  void glide(int px_per_s, const Ball& ball);

  [[nodiscard]] Fixed place() const { return middle_[axis_]; }
  [[nodiscard]] Fixed aim() const { return aim_; }
  [[nodiscard]] Box box() const { return Box::around(middle_, half_); }
  /// Where the ball touches the paddle: from -`whole` at one end to `whole` at the other.
  [[nodiscard]] int contact(const Ball& ball) const;

 private:
  Axis axis_;
  Fixed track_;
  Vector middle_;
  Vector half_;
  Fixed aim_;
};

/// Predicts where a ball that would go straight to `place` ends up, when it rebounds between walls
/// at 0 and `track`.
Fixed between_walls(Fixed place, Fixed track);

/// Buffers a tick's events, so that the event with the new positions can be emitted before them.
class DeferredEvents {
 public:
  explicit DeferredEvents(const Moment& moment)
      : later_(moment.now(), moment.heard() ? &log_ : nullptr) {}
  DeferredEvents(const DeferredEvents&) = delete;
  DeferredEvents& operator=(const DeferredEvents&) = delete;

  [[nodiscard]] const Moment& moment() const { return later_; }
  void flush_to(const Moment& moment) const;

 private:
  EventLog log_;
  Moment later_;
};

}  // namespace tickproof::motion
