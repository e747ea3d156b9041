#include "sim/games/blackpowder/planner.hpp"

#include <algorithm>

#include "sim/match3/enumerator.hpp"

namespace tickproof::blackpowder {
namespace {

using namespace match3;

constexpr int worth_of_token = 100;
constexpr int worth_of_dust = 2 * worth_of_token;
constexpr std::size_t tries_per_range = 2;

struct Idea {
  Board board;
  Packing swaps;
  int worth = 0;
};

/// What the tokens in sight would do, if nothing were to enter from above.
int sure_worth(Board board, const Settings& settings, const Outfit& outfit, std::size_t range) {
  const Scale scale(settings, range);
  int worth = 0;
  int step = 0;
  for (std::size_t beat = range * beats_per_range; beat < beats; ++beat) {
    const Cells lines = board.lines();
    if (lines == 0) break;
    const Tokens tokens = tokens_in(board, lines);
    const int ambush = ++step == 1 && range > 0 ? outfit.ambush : 0;
    const int multiplier = std::min(step + ambush, settings.top_multiplier);
    worth +=
        scale.worth(multiplier * damage_of(tokens, outfit, beat / beats_per_range),
                    multiplier * tokens[whiskey_token] * outfit.healing, tokens[dust_token] > 0);
    board.remove(lines);
    board.drop();
  }
  return worth;
}

/// Keeps the ideas in order of worth; of equals, the earlier stays ahead.
void consider(std::vector<Idea>& ideas, std::size_t most, const Idea& from, const Swap& swap,
              const Board& board, int worth) {
  if (ideas.size() == most && worth <= ideas.back().worth) return;
  if (std::ranges::count(ideas, board, &Idea::board) > 0) return;
  const auto place = std::ranges::upper_bound(ideas, worth, std::greater(), &Idea::worth);
  ideas.insert(place, {board, from.swaps, worth})->swaps.push_back(swap);
  if (ideas.size() > most) ideas.pop_back();
}

std::vector<Idea> beam_search(const Board& crate, const Settings& settings, const Outfit& outfit,
                              std::size_t range, Effort effort) {
  std::vector<Idea> ideas{{crate, {}, 0}};
  for (int depth = 0; depth < std::min(effort.swaps, outfit.swaps); ++depth) {
    for (const Idea& from : std::vector(ideas)) {
      if (std::ssize(from.swaps) < depth) continue;  // followed already
      neighbours_in(crate.area).each([&](const Swap& swap) {
        Board board = from.board;
        board.exchange(swap);
        consider(ideas, effort.breadth, from, swap, board,
                 sure_worth(board, settings, outfit, range));
      });
    }
  }
  return ideas;
}

int worth_of(const Opening& opening, const Scale& scale) {
  int worth = 0;
  for (const Move& move : opening) {
    worth += scale.worth(move.damage, move.healing, move.tokens[dust_token] > 0);
  }
  return worth;
}

}  // namespace

Shortlist shortlist(const Settings& settings, const Gang& gang, const Board& crate, Effort effort) {
  Shortlist found;
  const Outfit outfit = settings.outfit_of(gang);
  for (std::size_t range = 0; range < range_names.size(); ++range) {
    std::vector<Idea> ideas = beam_search(crate, settings, outfit, range, effort);
    ideas.resize(std::min(ideas.size(), tries_per_range));
    for (const Idea& idea : ideas) {
      if (std::ranges::count(found.packings, idea.swaps) == 0) found.packings.push_back(idea.swaps);
      found.best_worth = std::max(found.best_worth, idea.worth);
    }
  }
  return found;
}

Scale::Scale(const Settings& settings, std::size_t range) {
  for (const ByRange<int>& gun : settings.bare.damage) best_gun_ = std::max(best_gun_, gun[range]);
}

int Scale::worth(int damage, int healing, bool raises_dust) const {
  // Whiskey is often drunk at full nerve, where it does nothing.
  return ((damage + (healing / 2)) * worth_of_token / best_gun_) +
         (raises_dust ? worth_of_dust : 0);
}

const Side& Plans::best() const {
  return sides[static_cast<std::size_t>(std::ranges::max_element(worths) - worths.begin())];
}

Plans plan(const Settings& settings, const Seed& crate, const Gang& gang, Effort effort) {
  Plans plans;
  plans.worths.fill(-1);
  for (const Packing& swaps : shortlist(settings, gang, packed_crate(crate, {}), effort).packings) {
    const Preview preview = preview_of(settings, {crate, gang, swaps});
    for (std::size_t range = 0; range < preview.size(); ++range) {
      const int worth = worth_of(preview[range], Scale(settings, range));
      if (worth <= plans.worths[range]) continue;
      plans.worths[range] = worth;
      plans.sides[range] = {crate, gang, swaps, range};
    }
  }
  return plans;
}

}  // namespace tickproof::blackpowder
