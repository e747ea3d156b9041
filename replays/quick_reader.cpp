#include "replays/quick_reader.hpp"

#include <algorithm>

#include "replays/reader.hpp"
#include "sim/core/fields.hpp"
#include "sim/core/hex.hpp"
#include "sim/core/json_table.hpp"

namespace tickproof {
namespace {

bool is_in(const JsonTable::Item& item, Range range) {
  return item.word.empty() && range.contains(item.number);
}

bool take_inputs(const JsonTable& table, Replay& replay) {
  if (table.rows() > limits::run_inputs) return false;
  const Descriptor& game = *replay.spec.game;
  replay.inputs.resize(table.rows());
  for (std::size_t index = 0; index < table.rows(); ++index) {
    const auto row = table.row(index);
    if (row.size() < 3) return false;
    const auto verb = std::ranges::find(game.verbs, row[2].word, &Verb::name);
    if (!is_in(row[0], {0, limits::run_ms}) || !is_in(row[1], {0, game.seats - 1}) ||
        verb == game.verbs.end() || row.size() != 3 + verb->args.size()) {
      return false;
    }
    Input& input = replay.inputs[index];
    input.t = row[0].number;
    input.seat = static_cast<Seat>(row[1].number);
    input.action.verb = static_cast<std::uint8_t>(verb - game.verbs.begin());
    for (std::size_t i = 0; i < verb->args.size(); ++i) {
      if (!is_in(row[3 + i], verb->args[i].range)) return false;
      input.action.args[i] = static_cast<std::int32_t>(row[3 + i].number);
    }
  }
  return true;
}

bool take_checkpoints(const JsonTable& table, Replay& replay) {
  if (table.rows() > limits::replay_checkpoints) return false;
  Range later{0, limits::run_ms};
  for (std::size_t index = 0; index < table.rows(); ++index) {
    const auto row = table.row(index);
    const auto digest = row.size() == 2 ? uint64_from_hex(row[1].word) : std::nullopt;
    if (!digest || !is_in(row[0], later)) return false;
    replay.checkpoints.push_back({row[0].number, *digest});
    later.min = row[0].number + 1;
  }
  return true;
}

}  // namespace

std::optional<QuicklyRead> read_quickly(const Catalogue& catalogue, std::string_view bytes,
                                        std::string_view within) {
  std::array tables{JsonTable("inputs"), JsonTable("checkpoints")};
  const JsonDocument document = parse_json_with_tables(bytes, within, tables);
  if (!document) return std::nullopt;
  const Json* rest = within.empty() ? document.get() : Fields(*document, "", "").find(within);
  if (rest == nullptr) return std::nullopt;
  Result<Replay, Flaw> replay = read_parsed_replay(catalogue, *rest);
  if (!replay || !take_inputs(tables[0], *replay) || !take_checkpoints(tables[1], *replay)) {
    return std::nullopt;
  }
  return QuicklyRead{std::move(*replay), document};
}

}  // namespace tickproof
