#pragma once

#include "sim/core/events.hpp"
#include "sim/games/blackpowder/gunfight.hpp"

/// How previews and beats are spelled, in views and in events. The two say the same.
namespace tickproof::blackpowder {

/// In the order of the descriptor's events.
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

/// A list of beats, each a list of its two turns.
void write_turns(JsonWriter& json, std::span<const BySide<Turn>> turns);
void emit_turn(const Moment& moment, int side, const Turn& turn);

void emit_gang(const Moment& moment, Happening kind, std::vector<std::int64_t> head,
               const Gang& gang);

}  // namespace tickproof::blackpowder
