#include "server/wasm/local_run.hpp"

#include <nlohmann/json.hpp>

#include "replays/reader.hpp"
#include "replays/verifier.hpp"
#include "server/entropy.hpp"
#include "server/rooms/run_result.hpp"
#include "sim/core/fields.hpp"
#include "sim/core/generator.hpp"
#include "sim/core/notation.hpp"

namespace tickproof {

// Nothing here is kept from the player.
std::string hash_token(std::string_view token) { return std::string(token); }

namespace wasm {
namespace {

RunCard card_for(Fields& fields, const RunSpec& spec) {
  return {.id = fields.text("run"),
          .game = std::string(spec.game->id),
          .rules = spec.rules,
          .preset = fields.text("preset"),
          .kind = fields.text("kind"),
          .config = spec.config.text(),
          .commitment = spec.seed.commitment()};
}

/// The page has the server's own presets and ranges, which may not be the built-in ones.
Result<RunSpec> spec_for(const Catalogue& catalogue, const message::Start& start, Fields& fields) {
  const auto found = catalogue.find(start.game);
  if (!found) return found.error();
  const Descriptor& game = *(*found)->game;
  const auto rules = static_cast<int>(fields.integer("rules", {1, 1'000'000}));
  const Seed seed = Seed::from_text(fields.text("seed"));
  const Json* base = fields.require("base");
  if (fields.failed()) return fields.failure();

  const Listing unbounded{.game = &game, .resets = (*found)->resets};
  Result<Config> config = Config::from_json(game, *base);
  if (config) config = unbounded.configure({.config = *config}, start.config.get());
  if (!config) return config.error();
  return filled_in({&game, rules, *config, seed});
}

}  // namespace

class LocalRun::Page final : public Peer {
 public:
  void send(Packet packet) override { lines += *packet + '\n'; }
  void expel() override {}
  void send_away() override {}
  [[nodiscard]] Millis round_trip_ms() const override { return 0; }

  std::string lines;
};

LocalRun::LocalRun(const Catalogue& catalogue)
    : catalogue_(&catalogue), page_(std::make_shared<Page>()) {}

std::string LocalRun::receive(std::string_view text, Millis now) {
  if (const auto failure = handle(text, now)) page_->send(make_packet(message::error(*failure)));
  return settle(now);
}

std::string LocalRun::wake(Millis now) {
  if (!room_) return {};
  if (const auto seq = std::exchange(question_, std::nullopt)) {
    const Position& position = room_->match().position();
    link_->send(message::hint(*seq, position.descriptor().answer_hint(position.game())));
  }
  room_->update(now);
  return settle(now);
}

Millis LocalRun::next_due() const {
  if (!room_) return never;
  return question_ ? 0 : room_->next_due();
}

std::optional<Failure> LocalRun::handle(std::string_view text, Millis now) {
  const Result<message::FromClient> parsed = message::parse(text);
  if (!parsed) return parsed.error();
  const auto* starting = std::get_if<message::Start>(&*parsed);
  const auto* resuming = std::get_if<message::Resume>(&*parsed);
  if (starting != nullptr || resuming != nullptr) {
    if (room_) return Failure{"run_in_progress", "a device has one run at a time"};
    const JsonDocument document = *parse_json(text);
    return starting != nullptr ? start(*starting, *document, now)
                               : restore(*resuming, *document, now);
  }
  if (!room_) return not_the_player();
  if (std::holds_alternative<message::Input>(*parsed)) question_.reset();
  room_->receive(link_, *parsed, now);
  return std::nullopt;
}

std::optional<Failure> LocalRun::start(const message::Start& start, const Json& document,
                                       Millis now) {
  Fields fields(document, "a start", "bad_message");
  Result<RunSpec> spec = spec_for(*catalogue_, start, fields);
  if (!spec) return spec.error();
  Result<Match> match = Match::start(std::move(*spec));
  if (!match) return match.error();
  const RunCard card = card_for(fields, match->spec());
  if (fields.failed()) return fields.failure();

  JsonWriter json;
  json.begin_object().field("type", "opening").key("replay");
  page_->send(make_packet(json.raw(write_replay({.spec = match->spec()})).end_object().take()));
  inputs_.clear();
  link_ = std::make_shared<Link>(page_, start.wishes);
  room_.emplace(card, std::move(*match), card.id, link_, now);
  return std::nullopt;
}

std::optional<Failure> LocalRun::restore(const message::Resume& resume, const Json& document,
                                         Millis now) {
  Fields fields(document, "a resume", "bad_message");
  const Json* so_far = fields.require("replay");
  if (fields.failed()) return fields.failure();
  const auto replay = read_parsed_replay(*catalogue_, *so_far);
  auto match = replay ? play_so_far(*replay) : replay.error();
  if (!match) return match.error().failure;
  const RunCard card = card_for(fields, match->spec());
  Bookmark bookmark{.ack = fields.integer("ack", any_count),
                    .begun = fields.flag("begun"),
                    .filed_inputs = replay->inputs.size()};
  if (fields.flag("paused")) bookmark.pause = message::PauseCause::asked;
  if (fields.failed()) return fields.failure();

  inputs_ = replay->inputs;
  link_ = std::make_shared<Link>(page_, resume.wishes);
  room_.emplace(card, std::move(*match), resume.resume, bookmark, now).receive(link_, resume, now);
  return std::nullopt;
}

std::string LocalRun::settle(Millis now) {
  if (room_ && room_->closed()) {
    finish(*room_);
    room_.reset();
    question_.reset();
  } else if (room_) {
    if (const auto seq = room_->take_question()) question_ = seq;
    if (now >= room_->report_due()) report(*room_, now);
  }
  return std::exchange(page_->lines, {});
}

void LocalRun::report(Room& room, Millis now) {
  const Match& match = room.match();
  const auto news = std::span(match.inputs()).subspan(inputs_.size() - match.inputs_evicted());
  JsonWriter json;
  write_inputs(json.begin_object().field("type", "journal").key("inputs"), *match.spec().game,
               news);
  inputs_.insert(inputs_.end(), news.begin(), news.end());

  const Bookmark mark = room.report(now).bookmark;
  json.field("end", mark.t).field("pauses", mark.pauses).field("ack", mark.ack);
  json.field("begun", mark.begun).field("paused", mark.pause == message::PauseCause::asked);
  link_->send(json.end_object().take());
}

void LocalRun::finish(const Room& room) {
  if (!room.begun()) {
    link_->send_last(message::error({"no_run", "the run was left before it began"}));
    return;
  }
  Match whole = room.match();
  whole.restore_inputs(std::span(inputs_).first(whole.inputs_evicted()));
  JsonWriter json;
  json.begin_object().field("type", "recorded").field("replay", write_replay(record(whole)));
  link_->send(json.end_object().take());
  link_->send_last(message::ended(with_result(room.card(), whole, 0), std::nullopt));
}

}  // namespace wasm
}  // namespace tickproof
