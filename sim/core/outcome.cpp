#include "sim/core/outcome.hpp"

#include <array>

#include "sim/core/json_writer.hpp"

namespace tickproof {

std::vector<std::int64_t> scores_of(const Outcome& outcome) {
  std::vector<std::int64_t> scores;
  scores.reserve(outcome.size());
  for (const SeatOutcome& seat : outcome) scores.push_back(seat.score);
  return scores;
}

void write_outcome(JsonWriter& json, const Outcome& outcome) {
  json.field("scores", scores_of(outcome)).key("tiebreaks").begin_array();
  for (const SeatOutcome& seat : outcome) json.value(seat.tiebreak);
  json.end_array().key("ranked").begin_array();
  for (const SeatOutcome& seat : outcome) json.value(seat.ranked);
  json.end_array();
}

std::string_view name_of(EndReason reason) {
  constexpr std::array<std::string_view, 4> names{"finished", "quit", "limit", "fault"};
  return names[static_cast<std::size_t>(reason)];
}

}  // namespace tickproof
