#include "replays/tournament/standings.hpp"

#include <tuple>

#include "replays/order.hpp"
#include "sim/core/json_writer.hpp"

namespace tickproof {
namespace {

std::vector<const Attempt*> best_first(const Descriptor& rules, std::size_t game,
                                       const Entrant& entrant) {
  std::vector<const Attempt*> runs;
  for (const Attempt& attempt : entrant.attempts) {
    if (attempt.game == game && attempt.counts()) runs.push_back(&attempt);
  }
  std::ranges::stable_sort(runs, [&](const Attempt* left, const Attempt* right) {
    const auto order = by_merit(rules, left->outcome, right->outcome);
    if (std::is_neq(order)) return std::is_lt(order);
    return std::tie(left->finished_at, left->run) < std::tie(right->finished_at, right->run);
  });
  return runs;
}

std::optional<Showing> showing_of(const Programme& programme, std::size_t game,
                                  const Entrant& entrant) {
  const std::vector<const Attempt*> runs = best_first(programme.game(game), game, entrant);
  if (runs.empty()) return std::nullopt;
  // A granted attempt can replace a run in a sum, and never adds one more.
  const Terms& terms = programme.terms();
  const int most = terms.scoring == Scoring::sum ? terms.attempts : 1;

  Showing showing{.run = runs.front()->run};
  for (const Attempt* run : runs) {
    if (showing.counted == most) break;
    ++showing.counted;
    showing.score += run->outcome.score;
    const std::vector<std::int64_t>& tiebreak = run->outcome.tiebreak;
    showing.tiebreak.resize(std::max(showing.tiebreak.size(), tiebreak.size()));
    for (std::size_t i = 0; i < tiebreak.size(); ++i) showing.tiebreak[i] += tiebreak[i];
    showing.finished_at = std::max(showing.finished_at, run->finished_at);
  }
  return showing;
}

/// Sets `place` on every result in one game, and returns the indexes of their lines, best first.
std::vector<std::size_t> place_showings(const Descriptor& rules, std::size_t game,
                                        Standings& lines) {
  std::vector<std::pair<Showing*, std::size_t>> field;
  for (std::size_t line = 0; line < lines.size(); ++line) {
    if (auto& showing = lines[line].games[game]) field.emplace_back(&*showing, line);
  }
  const auto merit = [&](const Showing* left, const Showing* right) {
    const auto by_count = right->counted <=> left->counted;
    return std::is_neq(by_count) ? by_count : by_merit(rules, *left, *right);
  };
  const auto leads = [&](const Showing* left, const Showing* right) {
    const auto order = merit(left, right);
    if (std::is_neq(order)) return std::is_lt(order);
    return std::tie(left->finished_at, left->run) < std::tie(right->finished_at, right->run);
  };
  std::ranges::stable_sort(field, leads, &decltype(field)::value_type::first);

  std::vector<std::size_t> order;
  const Showing* above = nullptr;
  for (const auto& [showing, line] : field) {
    order.push_back(line);
    const bool shares = above != nullptr && std::is_eq(merit(above, showing));
    showing->place = shares ? above->place : order.size();
    above = showing;
  }
  return order;
}

/// When the line's last counted run ended, over all games.
WallTime last_finish(const Placing& line) {
  WallTime last = 0;
  for (const auto& showing : line.games) {
    if (showing) last = std::max(last, showing->finished_at);
  }
  return last;
}

void rank_by_points(Standings& lines) {
  for (Placing& line : lines) {
    std::int64_t firsts = 0;
    std::int64_t places = 0;
    for (const auto& showing : line.games) {
      // An entrant who skipped a game is placed behind everybody in it.
      places += static_cast<std::int64_t>(showing ? showing->place : lines.size() + 1);
      if (showing) line.score += points_for(showing->place);
      if (showing && showing->place == 1) ++firsts;
    }
    line.tiebreak = {firsts, places};
  }
  std::ranges::stable_sort(lines, {}, [](const Placing& line) {
    return std::tuple(-line.score, -line.tiebreak[0], line.tiebreak[1], last_finish(line));
  });
}

void write_showing(JsonWriter& json, const Showing& showing) {
  json.begin_object().field("place", showing.place).field("points", points_for(showing.place));
  json.field("score", showing.score).field("tiebreak", showing.tiebreak);
  json.field("counted", showing.counted).field("run", showing.run).end_object();
}

void write_showings(JsonWriter& json, const Placing& placing) {
  const Showing* best = nullptr;
  json.key("games").begin_array();
  for (const auto& showing : placing.games) {
    if (!showing) {
      json.null();
      continue;
    }
    write_showing(json, *showing);
    if (best == nullptr || showing->place < best->place) best = &*showing;
  }
  json.end_array().field("run", best != nullptr ? std::optional(best->run) : std::nullopt);
  json.field("finished_at", rfc3339(last_finish(placing)));
}

}  // namespace

int points_for(std::size_t place) {
  constexpr std::array leaders{100, 80, 60, 50, 45, 40, 36, 32, 29, 26, 24, 22, 20, 18, 16};
  constexpr std::size_t last_on_the_slope = 30;
  if (place <= leaders.size()) return leaders[place - 1];
  return static_cast<int>(last_on_the_slope + 1 - std::min(place, last_on_the_slope));
}

Standings standings_by_score(const Programme& programme, std::span<const Entrant> entrants) {
  const std::size_t games = programme.terms().games.size();
  Standings lines;
  for (std::size_t index = 0; index < entrants.size(); ++index) {
    if (entrants[index].status != Status::in) continue;
    Placing line{.entrant = index};
    for (std::size_t game = 0; game < games; ++game) {
      line.games.push_back(showing_of(programme, game, entrants[index]));
    }
    if (std::ranges::any_of(line.games, [](const auto& game) { return game.has_value(); })) {
      lines.push_back(std::move(line));
    }
  }

  if (games > 1) {
    for (std::size_t game = 0; game < games; ++game) {
      place_showings(programme.game(game), game, lines);
    }
    rank_by_points(lines);
    for (std::size_t rank = 0; Placing & line : lines) line.rank = ++rank;
    return lines;
  }
  Standings ranked;
  for (const std::size_t index : place_showings(programme.game(0), 0, lines)) {
    Placing& line = ranked.emplace_back(std::move(lines[index]));
    line.rank = ranked.size();
    if (const auto& showing = line.games.front()) {
      line.score = showing->score;
      line.tiebreak = showing->tiebreak;
    }
  }
  return ranked;
}

void write_entrant_name(JsonWriter& json, const Entrant& entrant) {
  json.begin_object().field("id", entrant.id).field("name", entrant.name);
  if (entrant.bot) json.field("bot", true);
  json.end_object();
}

void write_placing(JsonWriter& json, const Placing& placing, std::span<const Entrant> entrants) {
  write_entrant_name(json.begin_object().field("rank", placing.rank).key("player"),
                     entrants[placing.entrant]);
  json.field("score", placing.score).field("tiebreak", placing.tiebreak);
  if (const auto& tally = placing.tally) {
    json.key("run").null().field("wins", tally->wins).field("draws", tally->draws);
    json.field("losses", tally->losses).field("byes", tally->byes);
  } else {
    write_showings(json, placing);
  }
  json.end_object();
}

}  // namespace tickproof
