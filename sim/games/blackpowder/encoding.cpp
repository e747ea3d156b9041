#include "sim/games/blackpowder/encoding.hpp"

#include "sim/match3/encoding.hpp"

namespace tickproof::blackpowder {
namespace {

using namespace match3;

constexpr auto figures = std::to_array<std::pair<std::string_view, int Move::*>>(
    {{"multiplier", &Move::multiplier}, {"damage", &Move::damage}, {"healing", &Move::healing}});

/// `x, y, kind` of each token that a move clears or swaps.
std::vector<Integers> touched_by(const Move& move) {
  std::vector<Integers> tokens;
  for (const Cell cell : cells_in(move.cells)) {
    tokens.push_back({cell.x, cell.y, move.before.at(cell)});
  }
  return tokens;
}

Integers by_range(const Preview& preview, std::size_t step, int Move::* figure) {
  Integers values;
  for (const Opening& opening : preview) values.push_back(opening[step].*figure);
  return values;
}

void append(Integers& integers, const auto& more) {
  integers.insert(integers.end(), more.begin(), more.end());
}

void write_turn(JsonWriter& json, const Turn& turn) {
  const Move& move = turn.move;
  json.begin_object().field("deed", deed_names[static_cast<std::size_t>(move.deed)]);
  json.field("multiplier", move.multiplier);
  json.field("cover", cover_names[static_cast<std::size_t>(move.cover)]);
  json.field("dealt", turn.dealt).field("blocked", turn.blocked).field("healed", turn.healed);
  json.field("nerve", turn.nerve);
  json.field("tokens", std::vector(move.tokens.begin(), move.tokens.end())).end_object();
}

}  // namespace

void write_preview(JsonWriter& json, const Preview& preview) {
  json.begin_array();
  for (std::size_t step = 0; step < beats_per_range; ++step) {
    const Move& move = preview[0][step];
    json.begin_object().field("deed", deed_names[static_cast<std::size_t>(move.deed)]);
    for (const auto& [name, figure] : figures) json.field(name, by_range(preview, step, figure));
    json.field("tokens", touched_by(move)).end_object();
  }
  json.end_array();
}

void emit_preview(const Moment& moment, const Preview& preview) {
  for (std::size_t step = 0; step < beats_per_range; ++step) {
    const Move& move = preview[0][step];
    Integers integers{static_cast<std::int64_t>(step), static_cast<int>(move.deed)};
    for (const auto& [name, figure] : figures) append(integers, by_range(preview, step, figure));
    for (const Integers& token : touched_by(move)) append(integers, token);
    moment.emit_to(spectator, Happening::previewed, integers);
  }
}

void write_turns(JsonWriter& json, std::span<const BySide<Turn>> turns) {
  json.begin_array();
  for (const BySide<Turn>& beat : turns) {
    json.begin_array();
    for (const Turn& turn : beat) write_turn(json, turn);
    json.end_array();
  }
  json.end_array();
}

void emit_turn(const Moment& moment, int side, const Turn& turn) {
  const Move& move = turn.move;
  if (move.deed == Deed::fire) {
    Board holed = move.before;
    holed.remove(move.cells);
    moment.emit_to(spectator, Happening::cleared, with_cells({side}, move.cells));
    moment.emit_to(spectator, Happening::fell, with_falls({side}, holed, move.after));
  } else if (move.deed == Deed::reload) {
    moment.emit_to(spectator, Happening::reloaded, with_cells({side}, move.cells));
  } else if (move.deed == Deed::open) {
    moment.emit_to(spectator, Happening::opened, with_colours({side}, move.after));
  }
  Integers integers{side,
                    static_cast<int>(move.deed),
                    move.multiplier,
                    static_cast<int>(move.cover),
                    turn.dealt,
                    turn.blocked,
                    turn.healed,
                    turn.nerve};
  append(integers, move.tokens);
  moment.emit_to(spectator, Happening::acted, integers);
}

void emit_gang(const Moment& moment, Happening kind, Integers head, const Gang& gang) {
  for (const std::size_t gunhand : gang) head.push_back(static_cast<std::int64_t>(gunhand));
  moment.emit_to(spectator, kind, head);
}

}  // namespace tickproof::blackpowder
