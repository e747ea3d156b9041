#include "sim/games/blackpowder/planner.hpp"

#include <algorithm>

#include "sim/match3/enumerator.hpp"

namespace tickproof::blackpowder {
namespace {

using namespace match3;

constexpr int worth_of_token = 100;
/// A beat of dust is worth about one token, but beats after this many mostly outlast the rival's
/// chain.
constexpr int useful_dust_beats = 4;
constexpr std::size_t tries_per_range = 2;

}  // namespace

struct Planner::Candidate {
  Board board;
  Packing swaps;
  int worth = 0;
};

const Side& Plans::best() const {
  return sides[static_cast<std::size_t>(std::ranges::max_element(worths) - worths.begin())];
}

Planner::Planner(const Settings& settings, Gang gang, const Gang& rival)
    : settings_(&settings),
      gang_(std::move(gang)),
      outfit_(settings.outfit_of(gang_)),
      worth_of_dust_(settings.outfit_of(rival).ignores_dust
                         ? 0
                         : worth_of_token * std::min(outfit_.dust_beats, useful_dust_beats)) {
  for (const ByRange<int>& gun : settings.bare.damage) {
    std::ranges::transform(gun, best_gun_, best_gun_.begin(), std::ranges::max);
  }
}

int Planner::worth(std::size_t range, int damage, int healing, bool raises_dust) const {
  // Whiskey is often drunk at full nerve, where it does nothing.
  return ((damage + (healing / 2)) * worth_of_token / best_gun_[range]) +
         (raises_dust ? worth_of_dust_ : 0);
}

/// What the tokens in sight would do, if nothing were to enter from above.
int Planner::sure_worth(Board board, std::size_t range) const {
  int total = 0;
  int step = 0;
  for (std::size_t beat = range * beats_per_range; beat < beats; ++beat) {
    const Cells lines = board.lines();
    if (lines == 0) break;
    const Tokens tokens = tokens_in(board, lines);
    const int ambush = ++step == 1 && range > 0 ? outfit_.ambush : 0;
    const int multiplier = std::min(step + ambush, settings_->top_multiplier);
    total += worth(range, multiplier * damage_of(tokens, outfit_, beat / beats_per_range),
                   multiplier * tokens[whiskey_token] * outfit_.healing, tokens[dust_token] > 0);
    board.remove(lines);
    board.drop();
  }
  return total;
}

/// Runs a beam search over packings. Candidates stay sorted by worth, and the earlier one wins a
/// tie.
std::vector<Planner::Candidate> Planner::search(const Board& crate, std::size_t range,
                                                Effort effort) const {
  std::vector<Candidate> beam{{crate, {}, 0}};
  const auto consider = [&](const Candidate& from, const Swap& swap) {
    Board board = from.board;
    board.exchange(swap);
    const int sure = sure_worth(board, range);
    if (beam.size() == effort.breadth && sure <= beam.back().worth) return;
    if (std::ranges::count(beam, board, &Candidate::board) > 0) return;
    const auto place = std::ranges::upper_bound(beam, sure, std::greater(), &Candidate::worth);
    beam.insert(place, {board, from.swaps, sure})->swaps.push_back(swap);
    if (beam.size() > effort.breadth) beam.pop_back();
  };
  for (int depth = 0; depth < std::min(effort.swaps, outfit_.swaps); ++depth) {
    for (const Candidate& from : std::vector(beam)) {
      if (std::ssize(from.swaps) < depth) continue;  // An earlier depth expanded it.
      neighbours_in(crate.area).each([&](const Swap& swap) { consider(from, swap); });
    }
  }
  return beam;
}

Shortlist Planner::shortlist(const Board& crate, Effort effort) const {
  Shortlist found;
  for (std::size_t range = 0; range < range_names.size(); ++range) {
    std::vector<Candidate> beam = search(crate, range, effort);
    beam.resize(std::min(beam.size(), tries_per_range));
    for (const Candidate& candidate : beam) {
      if (std::ranges::count(found.packings, candidate.swaps) == 0) {
        found.packings.push_back(candidate.swaps);
      }
      found.best_worth = std::max(found.best_worth, candidate.worth);
    }
  }
  return found;
}

Plans Planner::plan(const Seed& crate, Effort effort) const {
  Plans plans;
  plans.worths.fill(-1);
  for (const Packing& swaps : shortlist(packed_crate(crate, {}), effort).packings) {
    const Preview preview = preview_of(*settings_, {crate, gang_, swaps});
    for (std::size_t range = 0; range < preview.size(); ++range) {
      int total = 0;
      for (const Move& move : preview[range]) {
        total += worth(range, move.damage, move.healing, move.tokens[dust_token] > 0);
      }
      if (total <= plans.worths[range]) continue;
      plans.worths[range] = total;
      plans.sides[range] = {crate, gang_, swaps, range};
    }
  }
  return plans;
}

}  // namespace tickproof::blackpowder
