#include "replays/reader.hpp"

#include <nlohmann/json.hpp>

#include "replays/quick_reader.hpp"
#include "sim/core/fields.hpp"
#include "sim/core/hex.hpp"
#include "sim/core/notation.hpp"

namespace tickproof {
namespace {

constexpr Range any_time{0, limits::run_ms};
constexpr Range any_number{0, std::numeric_limits<int>::max()};

std::span<const Json> items_of(const Json& value) {
  if (!value.is_array()) return {};
  return value.get_ref<const Json::array_t&>();
}

std::string element(std::string_view list, std::size_t index) {
  return std::string(list) + "[" + std::to_string(index) + "]";
}

std::optional<Digest> read_digest(const Json& value, const std::string& name, Fields& file) {
  const auto digest =
      value.is_string() ? uint64_from_hex(value.get_ref<const std::string&>()) : std::nullopt;
  if (!digest) file.fail(must_be(name, "16 hex digits", value));
  return digest;
}

std::vector<std::int64_t> read_scores(Fields& file) {
  std::vector<std::int64_t> scores;
  for (const Json& item : file.list("scores")) {
    const auto score = integer_in(item, any_integer);
    if (!score) {
      file.fail(must_be(element("scores", scores.size()), describe(any_integer), item));
      break;
    }
    scores.push_back(*score);
  }
  return scores;
}

std::vector<Checkpoint> read_checkpoints(std::span<const Json> items, Fields& file) {
  std::vector<Checkpoint> checkpoints;
  for (const Json& item : items) {
    const std::string name = element("checkpoints", checkpoints.size());
    const std::span<const Json> pair = items_of(item);
    if (pair.size() != 2) {
      file.fail(must_be(name, "[time, digest]", item));
      break;
    }
    const Range later{checkpoints.empty() ? 0 : checkpoints.back().t + 1, any_time.max};
    const auto t = integer_in(pair[0], later);
    if (!t) file.fail(must_be("the time of " + name, describe(later), pair[0]));
    const auto digest = read_digest(pair[1], "the digest of " + name, file);
    if (!t || !digest) break;
    checkpoints.push_back({*t, *digest});
  }
  return checkpoints;
}

std::vector<Millis> read_pauses(std::span<const Json> items, Millis end, Fields& file) {
  std::vector<Millis> pauses;
  for (const Json& item : items) {
    const Range in_order{pauses.empty() ? 0 : pauses.back(), end};
    const auto t = integer_in(item, in_order);
    if (!t) {
      file.fail(must_be(element("pauses", pauses.size()), describe(in_order), item));
      break;
    }
    pauses.push_back(*t);
  }
  return pauses;
}

Result<Input, Flaw> read_input(const Descriptor& game, const Json& item, std::size_t index) {
  const auto damaged = [&](const std::string& part, std::string_view expected, const Json& value) {
    return Flaw{{"damaged", must_be(part + element("inputs", index), expected, value)}, {}, index};
  };
  const std::span<const Json> words = items_of(item);
  if (words.size() < 3) return damaged("", "[time, seat, verb, integers...]", item);
  const auto t = integer_in(words[0], any_time);
  if (!t) return damaged("the time of ", describe(any_time), words[0]);
  const auto seat = integer_in(words[1], any_number);
  if (!seat) return damaged("the seat of ", describe(any_number), words[1]);

  const Result<Action> action = parse_action(game, words.subspan(2));
  if (!action) {
    return Flaw{
        {"illegal_input", element("inputs", index) + ": " + action.error().detail}, t, index};
  }
  return Input{*t, static_cast<Seat>(*seat), *action};
}

Flaw too_many(const std::string& what, std::size_t limit) {
  return {{"too_large", "a replay may have at most " + std::to_string(limit) + " " + what}};
}

}  // namespace

Result<RunSpec> read_spec(const Catalogue& catalogue, Fields& file) {
  const std::string id = file.text("game");
  const auto rules = static_cast<int>(file.integer("rules", any_number));
  const Json* values = file.require("config");
  const std::string digits = file.text("seed");
  const auto seed = Seed::from_hex(digits);
  if (!seed) file.fail("seed must be 64 hex digits, not " + quote(digits));
  if (!seed || file.failed()) return file.failure();

  const auto listing = catalogue.find_any(id);
  if (!listing) return listing.error();
  const Descriptor& game = *(*listing)->game;
  // Newer rules may have other settings and verbs, which must not be called mistakes.
  if (auto unknown = check_rules(game, rules)) return *unknown;
  Result<Config> config = Config::from_json(game, *values);
  if (!config) return config.error();

  const Json* setup = file.find("setup");
  return RunSpec{&game, rules, *config, *seed,
                 setup != nullptr ? std::make_shared<const Json>(*setup) : nullptr};
}

Result<Replay, Flaw> read_replay(const Catalogue& catalogue, std::string_view bytes) {
  if (bytes.size() > limits::replay_bytes) return too_many("bytes", limits::replay_bytes);
  if (auto quick = read_quickly(catalogue, bytes)) return std::move(quick->replay);
  const auto document = parse_json(bytes);
  if (!document) return Flaw{document.error()};
  return read_parsed_replay(catalogue, **document);
}

Result<Replay, Flaw> read_parsed_replay(const Catalogue& catalogue, const Json& document) {
  Fields file(document, "a replay", "damaged");
  const std::int64_t format = file.integer("format", any_count);
  if (file.failed()) return Flaw{file.failure()};
  if (format != replay_format) {
    return Flaw{{"unknown_format", "this build reads replay format " +
                                       std::to_string(replay_format) + ", not " +
                                       std::to_string(format)}};
  }
  Result<RunSpec> spec = read_spec(catalogue, file);
  if (!spec) return Flaw{spec.error()};

  const auto inputs = file.list("inputs");
  const auto checkpoints = file.optional_list("checkpoints");
  const auto pauses = file.optional_list("pauses");
  if (pauses.size() > limits::replay_pauses) return too_many("pauses", limits::replay_pauses);
  if (inputs.size() > limits::run_inputs) return too_many("inputs", limits::run_inputs);
  if (checkpoints.size() > limits::replay_checkpoints) {
    return too_many("checkpoints", limits::replay_checkpoints);
  }

  const Json* digest = file.find("digest");
  const Millis end = file.integer("end", any_time);
  Replay replay{
      .spec = std::move(*spec),
      .inputs = {},
      .pauses = read_pauses(pauses, end, file),
      .end = end,
      .scores = read_scores(file),
      .digest = digest != nullptr ? read_digest(*digest, "digest", file) : std::nullopt,
      .checkpoints = read_checkpoints(checkpoints, file),
  };
  if (file.failed()) return Flaw{file.failure()};

  if (auto flaw = read_inputs(*replay.spec.game, document["inputs"], replay.inputs)) return *flaw;
  return replay;
}

std::optional<Flaw> read_inputs(const Descriptor& game, const Json& list,
                                std::vector<Input>& inputs) {
  for (const Json& item : items_of(list)) {
    const auto input = read_input(game, item, inputs.size());
    if (!input) return input.error();
    inputs.push_back(*input);
  }
  return std::nullopt;
}

}  // namespace tickproof
