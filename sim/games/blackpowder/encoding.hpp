#pragma once

#include "sim/core/events.hpp"
#include "sim/games/blackpowder/gunfight.hpp"

/// Serialises previews and beats. The `write_` functions serve views, and the `emit_` functions
/// send the same information as events.
namespace tickproof::blackpowder {

/// The game's events. Their order must match the descriptor's `events`.
enum class Happening : std::uint8_t {
  round,
  rival,
  offered,
  hired,
  swapped,
  undone,
  previewed,
  called,
  beat,
  cleared,
  fell,
  reloaded,
  opened,
  acted,
  decided,
  sealed,
};

void write_preview(JsonWriter& json, const Preview& preview);
void emit_preview(const Moment& moment, const Preview& preview);

/// Writes a list of beats, each a list of its two turns.
void write_turns(JsonWriter& json, std::span<const BySide<Turn>> turns);
void emit_turn(const Moment& moment, int side, const Turn& turn);

void emit_gang(const Moment& moment, Happening kind, std::vector<std::int64_t> head,
               const Gang& gang);

}  // namespace tickproof::blackpowder
