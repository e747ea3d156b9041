#include "sim/games/blackpowder/side.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/core/fields.hpp"
#include "sim/core/names.hpp"
#include "sim/match3/encoding.hpp"

namespace tickproof::blackpowder {
namespace {

Gang read_gang(Fields& fields, const std::vector<Gunhand>& known) {
  const std::span<const Json> ids = fields.list("gunhands");
  if (ids.size() > largest_gang) {
    fields.fail("a gang has " + std::to_string(largest_gang) + " gunhands at most, not " +
                std::to_string(ids.size()));
  }
  Gang gang;
  for (const Json& item : ids) {
    if (!item.is_string()) fields.fail(must_be("a gunhand", "an id", item));
    if (fields.failed()) break;
    const auto& id = item.get_ref<const std::string&>();
    const auto index =
        static_cast<std::size_t>(std::ranges::find(known, id, &Gunhand::id) - known.begin());
    if (index == known.size()) {
      fields.fail("there is no gunhand " + quote(id) + "; choose from " +
                  list_names(known, &Gunhand::id));
    } else if (std::ranges::count(gang, index) > 0) {
      fields.fail("the gunhand " + quote(id) + " is hired twice");
    } else {
      gang.push_back(index);
    }
  }
  return gang;
}

std::optional<match3::Swap> swap_in(const Json& item) {
  Action action;
  if (!item.is_array() || item.size() != action.args.size()) return std::nullopt;
  for (std::size_t i = 0; i < item.size(); ++i) {
    const auto coordinate = integer_in(item[i], {0, crate_side - 1});
    if (!coordinate) return std::nullopt;
    action.args[i] = static_cast<std::int32_t>(*coordinate);
  }
  return match3::Swap::in(action);
}

std::string too_many_swaps(std::size_t swaps, const Gang& gang, const Settings& settings) {
  std::string why = "this gang may make " + std::to_string(settings.outfit_of(gang).swaps) +
                    " swaps, not " + std::to_string(swaps);
  for (std::size_t i = 0; i < settings.gunhands.size(); ++i) {
    if (settings.gunhands[i].adds.swaps == 0 || std::ranges::count(gang, i) > 0) continue;
    why += "; more need the gunhand " + quote(settings.gunhands[i].id);
  }
  return why;
}

Packing read_packing(Fields& fields, const Gang& gang, const Settings& settings) {
  const std::span<const Json> items = fields.list("swaps");
  if (std::ssize(items) > settings.outfit_of(gang).swaps) {
    fields.fail(too_many_swaps(items.size(), gang, settings));
  }
  Packing swaps;
  for (const Json& item : items) {
    if (fields.failed()) break;
    const std::string which = "swaps[" + std::to_string(swaps.size()) + "]";
    const auto swap = swap_in(item);
    if (!swap) {
      fields.fail(which + " must be [x1,y1,x2,y2], each " + describe({0, crate_side - 1}));
    } else if (match3::Board::sized(crate_side, crate_side).check_reach(*swap)) {
      fields.fail(which + " must be two neighbours, not " + dump_json(item));
    } else {
      swaps.push_back(*swap);
    }
  }
  return swaps;
}

JsonWriter& write_choices(JsonWriter& json, const Side& side, const Settings& settings) {
  write_gang(json.key("gunhands"), side.gang, settings);
  write_packing(json.key("swaps"), side.swaps);
  return json.field("range", range_names[side.range]);
}

}  // namespace

Result<Side> read_side(const Json& json, const Settings& settings,
                       const std::optional<Seed>& crate) {
  Fields fields(json, "a setup", "bad_setup");
  Side side;
  side.gang = read_gang(fields, settings.gunhands);
  side.swaps = read_packing(fields, side.gang, settings);
  side.range = fields.one_of("range", {range_names[0], range_names[1], range_names[2]});

  const bool names_crate = !crate || fields.find("crate") != nullptr;
  if (const auto seed = names_crate ? Seed::from_hex(fields.text("crate")) : crate) {
    side.crate = *seed;
  } else {
    fields.fail("crate must be 64 hex digits");
  }
  if (fields.failed()) return fields.failure();
  return side;
}

void write_side(JsonWriter& json, const Side& side, const Settings& settings) {
  write_choices(json.begin_object(), side, settings).field("crate", side.crate.hex()).end_object();
}

std::string choices_of(const Side& side, const Settings& settings) {
  JsonWriter json;
  return write_choices(json.begin_object(), side, settings).end_object().take();
}

void write_gang(JsonWriter& json, const Gang& gang, const Settings& settings) {
  json.begin_array();
  for (const std::size_t gunhand : gang) json.value(settings.gunhands[gunhand].id);
  json.end_array();
}

void write_packing(JsonWriter& json, const Packing& swaps) {
  json.begin_array();
  for (const match3::Swap& swap : swaps) match3::write_swap(json, swap);
  json.end_array();
}

}  // namespace tickproof::blackpowder
