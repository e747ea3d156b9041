#include "replays/tournament/pairings.hpp"

#include <algorithm>
#include <bit>

#include "replays/tournament/swiss_lookahead.hpp"

namespace tickproof {
namespace {

using Players = std::vector<std::size_t>;

/// Pairs players from the top down, and backtracks when the rest cannot be paired without a
/// rematch.
class SwissSearch {
 public:
  using Test = std::function<bool(const Pairings&)>;

  /// `suits` is asked about each complete pairing, and the search goes on if it returns false.
  SwissSearch(const SwissHistory& history, Test suits)
      : history_(&history), suits_(std::move(suits)) {}

  /// Moves every player from `waiting` into `paired`. On failure, both lists are unchanged.
  bool pair(Players& waiting, Pairings& paired) {
    if (waiting.empty()) return suits_(paired);
    const std::size_t first = waiting.front();
    waiting.erase(waiting.begin());
    for (std::ptrdiff_t i = 0; i < std::ssize(waiting) && steps_left_ > 0; ++i) {
      const std::size_t second = waiting.begin()[i];
      if (history_->have_met(first, second)) continue;
      --steps_left_;
      waiting.erase(waiting.begin() + i);
      paired.push_back({first, second});
      if (pair(waiting, paired)) return true;
      paired.pop_back();
      waiting.insert(waiting.begin() + i, second);
    }
    waiting.insert(waiting.begin(), first);
    return false;
  }

 private:
  const SwissHistory* history_;
  Test suits_;
  int steps_left_ = 100'000;
};

Pairings pair_with_rematches(Players waiting, const SwissHistory& history) {
  Pairings paired;
  while (!waiting.empty()) {
    const std::size_t first = waiting.front();
    waiting.erase(waiting.begin());
    auto second = std::ranges::find_if(
        waiting, [&](std::size_t other) { return !history.have_met(first, other); });
    if (second == waiting.end()) second = waiting.begin();
    paired.push_back({first, *second});
    waiting.erase(second);
  }
  return paired;
}

/// The candidates for the bye, lowest ranked first. An even field gives a single empty entry.
std::vector<std::optional<std::size_t>> byes_on_offer(const Players& ranked,
                                                      const SwissHistory& history) {
  if (ranked.size() % 2 == 0) return {std::nullopt};
  std::vector<std::optional<std::size_t>> byes;
  for (const std::size_t player : Players(ranked.rbegin(), ranked.rend())) {
    if (!history.had_bye(player)) byes.emplace_back(player);
  }
  if (byes.empty()) byes.assign(ranked.rbegin(), ranked.rend());
  return byes;
}

Pairings with_bye(Pairings paired, const std::optional<std::size_t>& bye) {
  if (bye) paired.push_back({*bye, std::nullopt});
  return paired;
}

std::optional<Pairings> pair_without_rematch(const Players& ranked, const SwissHistory& history,
                                             SwissSearch::Test suits) {
  SwissSearch search(history, std::move(suits));
  for (const auto& bye : byes_on_offer(ranked, history)) {
    Players waiting = ranked;
    std::erase(waiting, bye);
    if (Pairings paired; search.pair(waiting, paired)) return with_bye(std::move(paired), bye);
  }
  return std::nullopt;
}

}  // namespace

int rounds_to_meet_all(std::size_t field) {
  return field < 2 ? 0 : static_cast<int>(field - 1 + (field % 2));
}

int rounds_to_one(std::size_t field) { return std::countr_zero(std::bit_ceil(field)); }

Pairings pair_round_robin(std::size_t field, int round) {
  // This is the circle method: one position stays fixed while the others rotate. In an odd field
  // the fixed position is empty, and its opponent has the bye.
  const auto turning = static_cast<std::size_t>(rounds_to_meet_all(field));
  const auto opposite = static_cast<std::size_t>(round - 1);
  Pairings pairings;
  for (std::size_t step = 1; step <= turning / 2; ++step) {
    pairings.push_back({(opposite + step) % turning, (opposite + turning - step) % turning});
  }
  pairings.push_back({opposite, turning < field ? std::optional(turning) : std::nullopt});
  return pairings;
}

Pairings pair_knockout(std::size_t field) {
  // Builds the standard seeding order by doubling: each player is joined by the opponent who is as
  // far from the bottom as they are from the top.
  Players line{0};
  while (line.size() < field) {
    Players doubled;
    for (const std::size_t player : line) {
      doubled.insert(doubled.end(), {player, (2 * line.size()) - 1 - player});
    }
    line = std::move(doubled);
  }
  Pairings pairings;
  for (std::size_t i = 0; i + 1 < line.size(); i += 2) {
    pairings.push_back({line[i], line[i + 1] < field ? std::optional(line[i + 1]) : std::nullopt});
  }
  return pairings;
}

Pairings pair_swiss(std::vector<std::size_t> ranked, const SwissHistory& history,
                    int rounds_ahead) {
  if (rounds_ahead > 0 && ranked.size() <= SwissLookahead::largest_field) {
    SwissLookahead lookahead(ranked, history, rounds_ahead);
    const auto leaves_a_way = [&](const Pairings& paired) { return lookahead.allows(paired); };
    if (auto paired = pair_without_rematch(ranked, history, leaves_a_way)) return *paired;
  }
  const auto any = [](const Pairings& /*paired*/) { return true; };
  if (auto paired = pair_without_rematch(ranked, history, any)) return *paired;
  const auto bye = byes_on_offer(ranked, history).front();
  std::erase(ranked, bye);
  return with_bye(pair_with_rematches(std::move(ranked), history), bye);
}

}  // namespace tickproof
