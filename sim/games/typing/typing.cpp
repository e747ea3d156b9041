#include "sim/games/typing/typing.hpp"

#include <algorithm>
#include <array>

#include "sim/core/utf8.hpp"
#include "sim/parts/shorthand.hpp"

namespace tickproof::typing {
namespace {

/// The time that one character takes at 1 WPM, with five characters to the word.
constexpr Millis character_ms = 60'000 / 5;

std::string text_of(const std::u32string& codes) {
  std::string text;
  for (const char32_t code : codes) append_utf8(text, code);
  return text;
}

}  // namespace

Refusal Typing::act(Seat /*seat*/, const Action& action, const Moment& moment) {
  if (const Refusal refusal = check(action)) return refusal;
  const Millis started_at = started_at_.value_or(moment.now());
  started_at_ = started_at;
  const auto move = static_cast<Move>(action.verb);
  const Millis owned_up_to = move == Move::took ? action.args[0] : 0;
  taken_ms_ = std::max({taken_ms_, moment.now() - started_at, owned_up_to});

  if (move == Move::character) {
    typed_.push_back(static_cast<char32_t>(action.args[0]));
    if (ends_right()) ++right_;
    moment.emit(Happening::typed, {action.args[0], ends_right() ? 1 : 0});
  } else if (move == Move::backspace) {
    if (ends_right()) --right_;
    typed_.pop_back();
    moment.emit(Happening::erased);
  }
  moment.emit(Happening::measured,
              {taken_ms_, pace_of(std::ssize(typed_)), accuracy(), pace_of(right_)});
  if (move == Move::enter) {
    verdict_ = judge(moment.now() - started_at);
    moment.emit(Happening::entered, {static_cast<std::int64_t>(verdict_)});
  }
  return accepted;
}

std::vector<Action> Typing::legal(Seat /*seat*/) const {
  const char32_t next = typed_.size() < sentence_.size() ? sentence_[typed_.size()] : U' ';
  std::vector actions{action_of(Move::character, next), action_of(Move::backspace),
                      action_of(Move::enter)};
  std::erase_if(actions, [&](const Action& action) { return static_cast<bool>(check(action)); });
  return actions;
}

void Typing::view(Seat /*viewer*/, JsonWriter& json) const {
  json.field("sentence", text_of(sentence_)).field("typed", text_of(typed_));
  json.field("started_at", started_at_).field("ms", taken_ms_);
  json.field("wpm", pace_of(std::ssize(typed_))).field("accuracy", accuracy());
  constexpr std::array<std::string_view, 4> verdicts{"ranked", "unfinished", "inaccurate",
                                                     "too_fast"};
  json.field("score", pace_of(right_)).key("verdict");
  json.value(over() ? std::optional(verdicts[static_cast<std::size_t>(verdict_)]) : std::nullopt);
}

Outcome Typing::outcome() const {
  return {{pace_of(right_), {accuracy(), taken_ms_}, verdict_ == Verdict::ranked}};
}

void Typing::digest(Digester& digester) const {
  add_each(digester, started_at_.value_or(-1), taken_ms_, verdict_);
  for (const std::u32string* text : {&sentence_, &typed_}) {
    add_each(digester, text->size());
    for (const char32_t code : *text) digester.add(code);
  }
}

Refusal Typing::check(const Action& action) const {
  const auto move = static_cast<Move>(action.verb);
  if (move == Move::backspace) return typed_.empty() ? Refusal{"empty"} : accepted;
  if (move != Move::character) return started_at_ ? accepted : Refusal{"not_started"};
  if (!can_be_typed(static_cast<char32_t>(action.args[0]))) return {"not_text"};
  return typed_.size() == sentence_.size() ? Refusal{"full"} : accepted;
}

Typing::Verdict Typing::judge(Millis on_the_clock) const {
  const std::int64_t characters = std::ssize(typed_);
  if (typed_.size() < sentence_.size()) return Verdict::unfinished;
  if (right_ * 100 < characters * settings_.least_accuracy) return Verdict::inaccurate;
  const Millis proved_ms = settings_.trusts_took ? taken_ms_ : on_the_clock;
  if (characters * character_ms > proved_ms * settings_.top_wpm) return Verdict::too_fast;
  return Verdict::ranked;
}

std::int64_t Typing::pace_of(std::int64_t characters) const {
  return rounded_share(characters * character_ms * 10, taken_ms_);
}

std::int64_t Typing::accuracy() const { return rounded_share(right_ * 1000, std::ssize(typed_)); }

}  // namespace tickproof::typing
