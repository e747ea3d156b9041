#include "sim/games/snake/lab.hpp"

#include <algorithm>

#include "sim/core/hex.hpp"
#include "sim/games/snake/occupancy.hpp"
#include "sim/parts/shorthand.hpp"

namespace tickproof::snake {
namespace {

struct Step {
  std::size_t taken = 0;
  int picks = 0;
};

constexpr int last_step = 46;

/// The lab's steps, from an empty grid to one that is 99.9% full. At that point the watchdog stops
/// only one pick in 22,000, so the lab makes 200,000 picks. They are split into ten steps to keep
/// each of a page's requests short.
constexpr auto steps = [] {
  std::array<Step, last_step> all{};
  std::size_t taken = 0;
  for (Step& step : all) {
    step = {taken, taken < 9990 ? 2000 : 20'000};
    if (taken < 9000) {
      taken += 500;
    } else if (taken < 9990) {
      taken += taken < 9900 ? 100 : 10;
    }
  }
  return all;
}();

struct Point {
  int number = 0;
  Step step;
  Measurement measured;
};

void write_tally(JsonWriter& json, const Tally& tally) {
  json.begin_object().field("guesses", tally.guesses).field("most", tally.most);
  json.field("stops", tally.stops).field("pick_ps", tally.pick_ps).end_object();
}

std::string picture_of(const Occupancy& grid) {
  std::vector<std::uint8_t> bits(lab_cells / 8);
  for (std::size_t cell = 0; cell < lab_cells; ++cell) {
    if (grid.is_taken(cell)) bits[cell / 8] |= static_cast<std::uint8_t>(0x80U >> (cell % 8));
  }
  return to_hex(bits);
}

std::string data_of(const std::vector<Point>& points, const Occupancy& grid) {
  JsonWriter json;
  json.begin_object().field("side", lab_side).field("watchdog", watchdog_guesses);
  json.field("steps", last_step).key("points").begin_array();
  for (const auto& [number, step, measured] : points) {
    json.begin_object().field("step", number).field("taken", step.taken).field("picks", step.picks);
    write_tally(json.key("retry"), measured.retry);
    write_tally(json.key("set"), measured.set);
    json.end_object();
  }
  return json.end_array().field("grid", picture_of(grid)).end_object().take();
}

/// Sums points into one table row. They must all have the same fullness and number of picks.
std::vector<std::string> row_of(std::span<const Point> points) {
  const std::int64_t picks = points.front().step.picks * std::ssize(points);
  std::vector<std::string> row{
      decimal(static_cast<std::int64_t>(points.front().step.taken) / 10, 1) + "%",
      std::to_string(picks)};
  for (const auto picker : {&Measurement::retry, &Measurement::set}) {
    Tally sum;
    for (const Point& point : points) {
      const Tally& tally = point.measured.*picker;
      sum.guesses += tally.guesses;
      sum.most = std::max(sum.most, tally.most);
      sum.stops += tally.stops;
      sum.pick_ps += tally.pick_ps;
    }
    row.insert(row.end(), {decimal(rounded_share(sum.guesses * 100, picks), 2),
                           std::to_string(sum.most), std::to_string(sum.stops),
                           decimal(rounded_share(sum.pick_ps, 1000 * std::ssize(points)), 3)});
  }
  return row;
}

Table table_of(std::span<const Point> points) {
  Table table{"Picking a free cell of 100 by 100: guess-and-retry, and Snake's set",
              {"full", "picks", "retry: guesses", "most", "watchdog", "us/pick", "set: guesses",
               "most", "watchdog", "us/pick"}};
  while (!points.empty()) {
    const auto alike = static_cast<std::size_t>(std::ranges::count_if(
        points, [&](const Point& each) { return each.step.taken == points.front().step.taken; }));
    table.rows.push_back(row_of(points.first(alike)));
    points = points.subspan(alike);
  }
  return table;
}

Result<Findings> run(const Experiment& experiment) {
  const int from = experiment.option("from");
  const int to = experiment.option("to");
  if (to < from) return Failure{"bad_request", "to must be at least from"};

  Occupancy grid(experiment.spec.seed);
  std::vector<Point> points;
  for (int number = from; number <= to; ++number) {
    const Step step = steps[static_cast<std::size_t>(number - 1)];
    grid.fill_to(step.taken);
    points.push_back({number, step, grid.measure(number, step.picks, experiment.stopwatch)});
  }
  const bool all_were_free = std::ranges::all_of(points, [](const Point& point) {
    return point.measured.retry.misplaced == 0 && point.measured.set.misplaced == 0;
  });
  return Findings{{table_of(points)}, data_of(points, grid), all_were_free};
}

}  // namespace

const Lab& lab() {
  static const Lab occupancy_lab{
      .title = "Occupancy lab",
      .about =
          "Watch two ways of picking a free cell as a grid fills, and see why Snake keeps a set.",
      .options =
          {
              {"from", 1, {1, last_step}, "The first step to measure; 1 is an empty grid"},
              {"to", last_step, {1, last_step}, "The last step; 37 and on are 99.9% full"},
          },
      .run = run,
  };
  return occupancy_lab;
}

}  // namespace tickproof::snake
