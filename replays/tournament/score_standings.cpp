#include "replays/tournament/score_standings.hpp"

#include <numeric>
#include <tuple>

#include "replays/order.hpp"

namespace tickproof {
namespace {

std::vector<const Attempt*> best_first(const Descriptor& rules, std::size_t game,
                                       const Entrant& entrant) {
  std::vector<const Attempt*> runs;
  for (const Attempt& attempt : entrant.attempts) {
    if (attempt.game == game && attempt.counts()) runs.push_back(&attempt);
  }
  std::ranges::stable_sort(runs, [&](const Attempt* left, const Attempt* right) {
    const auto order = compare_results(rules, left->outcome, right->outcome);
    if (std::is_neq(order)) return std::is_lt(order);
    return std::tie(left->finished_at, left->run) < std::tie(right->finished_at, right->run);
  });
  return runs;
}

std::optional<GameResult> result_of(const RunSpecs& run_specs, std::size_t game,
                                    const Entrant& entrant) {
  const std::vector<const Attempt*> runs = best_first(run_specs.game(game), game, entrant);
  if (runs.empty()) return std::nullopt;
  // A granted attempt can replace a run in a sum, and never adds one more.
  const Terms& terms = run_specs.terms();
  const int most = terms.scoring == Scoring::sum ? terms.attempts : 1;

  GameResult result{.run = runs.front()->run};
  for (const Attempt* run : runs) {
    if (result.counted == most) break;
    ++result.counted;
    result.score += run->outcome.score;
    const std::vector<std::int64_t>& tiebreak = run->outcome.tiebreak;
    result.tiebreak.resize(std::max(result.tiebreak.size(), tiebreak.size()));
    for (std::size_t i = 0; i < tiebreak.size(); ++i) result.tiebreak[i] += tiebreak[i];
    result.finished_at = std::max(result.finished_at, run->finished_at);
  }
  return result;
}

/// More runs in a sum come first, whatever they add up to. The better is the lesser.
std::strong_ordering compare_game_results(const Descriptor& game, const GameResult& left,
                                          const GameResult& right) {
  const auto by_count = right.counted <=> left.counted;
  return std::is_neq(by_count) ? by_count : compare_results(game, left, right);
}

}  // namespace

void ScoreStandings::GameRanking::set_result(std::size_t entrant,
                                             std::optional<GameResult> result) {
  results_.resize(std::max(results_.size(), entrant + 1));
  places_.resize(results_.size());
  results_[entrant] = std::move(result).value_or(GameResult{});
  places_[entrant] = 0;
}

void ScoreStandings::GameRanking::drop_unplaced() {
  std::size_t kept = 0;
  bool ties_across_gap = true;
  for (Entry entry : entries_) {
    entry.ties_with_previous = entry.ties_with_previous && ties_across_gap;
    const bool stays = places_[entry.entrant] > 0;
    ties_across_gap = stays || entry.ties_with_previous;
    if (stays) entries_[kept++] = entry;
  }
  entries_.resize(kept);
}

void ScoreStandings::GameRanking::sort_in(const Descriptor& game,
                                          std::span<const std::size_t> changed) {
  const auto compare = [&](const Entry& left, const Entry& right) {
    return compare_game_results(game, results_[left.entrant], results_[right.entrant]);
  };
  const auto leads = [&](const Entry& left, const Entry& right) {
    if (const auto order = compare(left, right); std::is_neq(order)) return std::is_lt(order);
    const GameResult& first = results_[left.entrant];
    const GameResult& second = results_[right.entrant];
    return std::tie(first.finished_at, first.run) < std::tie(second.finished_at, second.run);
  };

  drop_unplaced();
  for (const std::size_t entrant : changed) {
    if (results_[entrant].counted == 0) continue;
    Entry entry{entrant};
    const auto next = std::ranges::upper_bound(entries_, entry, leads);
    entry.ties_with_previous = next != entries_.begin() && std::is_eq(compare(*(next - 1), entry));
    if (next != entries_.end()) next->ties_with_previous = std::is_eq(compare(entry, *next));
    entries_.insert(next, entry);
  }
  for (std::size_t line = 0, place = 0; const Entry& entry : entries_) {
    ++line;
    if (!entry.ties_with_previous) place = line;
    places_[entry.entrant] = place;
  }
}

void ScoreStandings::update(const RunSpecs& specs, std::span<const Entrant> entrants,
                            std::span<const std::size_t> changed) {
  games_.resize(specs.terms().games.size());
  for (std::size_t game = 0; game < games_.size(); ++game) {
    for (const std::size_t entrant : changed) {
      const bool is_in = entrants[entrant].status == Status::in;
      games_[game].set_result(entrant,
                              is_in ? result_of(specs, game, entrants[entrant]) : std::nullopt);
    }
    games_[game].sort_in(specs.game(game), changed);
  }
  if (games_.size() > 1) {
    totals_.resize(entrants.size());
    order_by_points(changed);
    return;
  }
  order_.resize(games_.front().entries().size());
  std::ranges::transform(games_.front().entries(), order_.begin(), &GameRanking::Entry::entrant);
}

void ScoreStandings::order_by_points(std::span<const std::size_t> changed) {
  std::vector<bool> has_changed(totals_.size());
  for (const std::size_t entrant : changed) has_changed[entrant] = true;
  std::erase_if(order_, [&](std::size_t entrant) { return has_changed[entrant]; });
  for (const std::size_t entrant : changed) {
    std::optional<WallTime> last_finish;
    for (const GameRanking& game : games_) {
      if (game.place_of(entrant) == 0) continue;
      last_finish = std::max(last_finish.value_or(0), game.result_of(entrant).finished_at);
    }
    totals_[entrant].last_finish = last_finish.value_or(0);
    if (last_finish) order_.push_back(entrant);
  }

  // One new result moves the places of all who are behind it, and so everybody's totals.
  for (const std::size_t entrant : order_) {
    Totals totals{.last_finish = totals_[entrant].last_finish, .entrant = entrant};
    for (const GameRanking& game : games_) {
      const std::size_t place = game.place_of(entrant);
      // A game that was left out counts as coming after everybody.
      totals.places += static_cast<std::int64_t>(place > 0 ? place : order_.size() + 1);
      if (place > 0) totals.minus_points -= points_for(place);
      if (place == 1) --totals.minus_firsts;
    }
    totals_[entrant] = totals;
  }

  // An insertion sort, since the order has hardly changed.
  const auto leads = [&](std::size_t left, std::size_t right) {
    return totals_[left] < totals_[right];
  };
  for (auto next = order_.begin(); next != order_.end(); ++next) {
    if (next == order_.begin() || !leads(*next, *(next - 1))) continue;
    std::rotate(std::upper_bound(order_.begin(), next, *next, leads), next, next + 1);
  }
}

StandingsRow ScoreStandings::row(std::size_t line) const {
  const std::size_t entrant = order_[line];
  StandingsRow row{.entrant = entrant, .rank = line + 1};
  for (const GameRanking& game : games_) {
    GameResult result = game.result_of(entrant);
    result.place = game.place_of(entrant);
    row.games.push_back(result.place > 0 ? std::optional(std::move(result)) : std::nullopt);
  }
  if (games_.size() > 1) {
    row.score = -totals_[entrant].minus_points;
    row.tiebreak = {-totals_[entrant].minus_firsts, totals_[entrant].places};
  } else {
    row.score = games_.front().result_of(entrant).score;
    row.tiebreak = games_.front().result_of(entrant).tiebreak;
  }
  return row;
}

Standings standings_by_score(const RunSpecs& specs, std::span<const Entrant> entrants) {
  std::vector<std::size_t> everybody(entrants.size());
  std::iota(everybody.begin(), everybody.end(), 0);
  ScoreStandings standings;
  standings.update(specs, entrants, everybody);
  Standings rows;
  while (rows.size() < standings.order().size()) rows.push_back(standings.row(rows.size()));
  return rows;
}

}  // namespace tickproof
