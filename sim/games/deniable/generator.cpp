#include "sim/games/deniable/generator.hpp"

#include <algorithm>

#include "sim/games/deniable/solver.hpp"
#include "sim/parts/shorthand.hpp"

namespace tickproof::deniable {
namespace {

/// Budgets in solver positions, for one search and for the whole generation. The first also keeps
/// hints on the finished map quick.
constexpr std::size_t search_budget = 4000;
constexpr std::size_t total_budget = 12'000'000;
/// The budget charged for each candidate map, on top of its searches.
constexpr std::size_t change_cost = 25;
/// After this many changes in a row with no improvement, the search restarts from a new room.
constexpr int patience = 500;
constexpr std::size_t most_cast = 7;
/// The penalty for a required trick that the map does not need, measured in moves of par.
constexpr int trick_worth = 8;

/// A solvable map, and how far it is from the brief.
struct Draft {
  Rows rows;
  int par = 0;
  int shortfall = 0;
};

/// Generates a map by hill climbing: it changes a solvable map at random, and keeps each change
/// that is no worse.
class HillClimber {
 public:
  HillClimber(const Seed& seed, const Brief& brief) : random_(seed, 0), brief_(&brief) {}

  FreshMap run() {
    Draft best = climb();
    while (best.shortfall > 0 && spent_ < total_budget) {
      if (Draft next = climb(); next.shortfall < best.shortfall) best = std::move(next);
    }
    tidy(best);
    return {std::move(best.rows), best.par, best.shortfall == 0};
  }

 private:
  Draft climb() {
    std::optional<Draft> first;
    while (!first) first = appraise(bare_room(), std::numeric_limits<int>::max());
    Draft draft = std::move(*first);
    for (int idle = 0; draft.shortfall > 0 && idle < patience && spent_ < total_budget; ++idle) {
      Rows rows = draft.rows;
      for (int changes = draw_between(random_, 1, 2); changes > 0; --changes) change(rows);
      if (std::optional<Draft> next = appraise(std::move(rows), draft.shortfall)) {
        if (next->shortfall < draft.shortfall) idle = 0;
        draft = std::move(*next);
      }
    }
    return draft;
  }

  /// Makes a random room to start from. It has several people, since most tricks need them.
  Rows bare_room() {
    const auto [width, height] = brief_->room;
    Rows rows(static_cast<std::size_t>(height) + 2,
              std::string(static_cast<std::size_t>(width) + 2, '#'));
    for (std::size_t place = 0; place < brief_->room.size(); ++place) {
      const Cell cell = brief_->room.cell_of(place);
      sign_at(rows, {cell.x + 1, cell.y + 1}) = random_.below(4) == 0 ? '#' : '.';
    }
    for (const char sign : brief_->cast) sign_at(rows, inner_cell()) = sign;
    return rows;
  }

  Cell inner_cell() {
    return {draw_between(random_, 1, brief_->room.width),
            draw_between(random_, 1, brief_->room.height)};
  }

  void change(Rows& rows) {
    const Cell cell = inner_cell();
    const std::uint32_t kind = random_.below(5);
    if (kind < 2) {
      const Cell other = inner_cell();
      std::swap(sign_at(rows, cell), sign_at(rows, other));
    } else if (kind < 4) {
      const std::string_view signs = brief_->signs;
      sign_at(rows, cell) = signs[random_.below(static_cast<std::uint32_t>(signs.size()))];
    } else {
      toggle_watcher(rows, cell, headings[random_.below(headings.size())]);
    }
  }

  /// Adds or removes a watcher in the nearest wall from which `dir` points at the cell.
  static void toggle_watcher(Rows& rows, Cell cell, Heading dir) {
    while (solid_signs.find(sign_at(rows, cell)) == std::string_view::npos) {
      cell = step(cell, opposite(dir));
    }
    char& sign = sign_at(rows, cell);
    sign = sign == '#' ? watcher_signs[index_of(dir)] : '#';
  }

  /// Solves and scores a map. Returns nothing if it is unusable, or its shortfall exceeds `worst`.
  std::optional<Draft> appraise(Rows rows, int worst) {
    spent_ += change_cost;
    const Result<Map> map = Map::read(std::move(rows));
    if (!map || !is_presentable(*map)) return std::nullopt;
    const Solution solution = search(*map, {});
    if (!solution.solved()) return std::nullopt;

    const std::int64_t par = std::ssize(solution.moves);
    auto shortfall =
        static_cast<int>(std::abs(par - std::clamp(par, brief_->par.min, brief_->par.max)));
    for (const Trick trick : brief_->needs) {
      if (shortfall > worst) break;
      shortfall += trick_penalty(trick, *map, solution);
    }
    if (shortfall > worst) return std::nullopt;
    return Draft{map->rows(), static_cast<int>(par), shortfall};
  }

  /// The penalty for a trick: none if the map needs it, and half if it only saves moves.
  int trick_penalty(Trick trick, const Map& map, const Solution& with) {
    const Solution without = search(map, Tricks().without(trick));
    if (without.verdict == Solution::Verdict::unsolvable) return 0;
    return without.moves.size() > with.moves.size() ? trick_worth / 2 : trick_worth;
  }

  static bool is_presentable(const Map& map) {
    const auto is_seen = [](const Sighting& each) { return each.person.role == Role::defector; };
    return map.people().size() <= most_cast &&
           std::ranges::count(map.people(), Role::defector, &Person::role) > 0 &&
           std::ranges::none_of(Rulebook(map).sightings({map.people()}), is_seen);
  }

  Solution search(const Map& map, Tricks tricks) {
    Solution solution = solve(map, tricks, search_budget);
    spent_ += solution.positions;
    return solution;
  }

  /// Removes pieces that make no difference to the puzzle, and walls up unreachable floor.
  void tidy(Draft& draft) {
    const Grid whole{brief_->room.width + 2, brief_->room.height + 2};
    for (std::size_t place = 0; place < whole.size(); ++place) {
      Rows rows = draft.rows;
      char& sign = sign_at(rows, whole.cell_of(place));
      if (sign == '#' || sign == '.') continue;
      sign = watcher_signs.find(sign) == std::string_view::npos ? '.' : '#';
      const std::optional<Draft> plainer = appraise(std::move(rows), draft.shortfall);
      if (plainer && plainer->par == draft.par) draft = *plainer;
    }
    wall_up_pockets(draft.rows);
  }

  static void wall_up_pockets(Rows& rows) {
    const Map map = *Map::read(rows);
    Rows unreached = rows;
    std::vector<Cell> frontier{map.people().front().cell()};
    while (!frontier.empty()) {
      const Cell cell = frontier.back();
      frontier.pop_back();
      if (map.ground(cell) == Ground::solid || sign_at(unreached, cell) == '#') continue;
      sign_at(unreached, cell) = '#';
      for (const Heading dir : headings) frontier.push_back(step(cell, dir));
    }
    for (std::size_t y = 0; y < rows.size(); ++y) {
      for (std::size_t x = 0; x < rows[y].size(); ++x) {
        if (unreached[y][x] == '.') rows[y][x] = '#';
      }
    }
  }

  Random random_;
  const Brief* brief_;
  std::size_t spent_ = 0;
};

}  // namespace

const Brief& brief_for(int difficulty) {
  using enum Trick;
  static const std::array<Brief, hardest> briefs{{
      {{6, 4}, {14, 20}, {tail_screen}, "LLDX@", "###...LLD"},
      {{6, 4}, {22, 30}, {tail_screen, disavowing}, "LLMDX@", "###...LLDM"},
      {{7, 5}, {34, 48}, {checkpoints, disavowing, tail_screen}, "LLM+DX@", "###...LLDM+"},
  }};
  return briefs.at(static_cast<std::size_t>(difficulty - 1));
}

FreshMap generate(const Seed& seed, int difficulty) {
  return HillClimber(seed, brief_for(difficulty)).run();
}

}  // namespace tickproof::deniable
