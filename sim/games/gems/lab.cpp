#include "sim/games/gems/lab.hpp"

#include <nlohmann/json.hpp>

#include "sim/core/fields.hpp"
#include "sim/core/match.hpp"
#include "sim/core/notation.hpp"
#include "sim/games/gems/gems.hpp"
#include "sim/match3/encoding.hpp"

namespace tickproof::gems {
namespace {

using namespace match3;

/// How many legal swaps a deal may have, from the easiest difficulty to the hardest.
constexpr auto bands =
    std::to_array<Range>({{20, 112}, {15, 19}, {11, 14}, {8, 10}, {5, 7}, {2, 4}});
constexpr std::size_t most_moves = 2000;
/// One enumeration takes little longer than reading the clock, so many are timed together.
constexpr int timed_repeats = 50;

/// A board after its moves, and what the enumerator makes of it.
struct Specimen {
  [[nodiscard]] const Gems& game() const { return match.position().game().as<Gems>(); }

  Match match;
  EventLog last_move;
  std::vector<Prospect> prospects;
  std::int64_t enumerate_ns = 0;
};

Result<Config> endless_within(const RunSpec& spec, Range band) {
  Json values = spec.config.json();
  values.update({{"moves", 0}, {"fewest_swaps", band.min}, {"most_swaps", band.max}});
  return Config::from_json(*spec.game, values);
}

std::optional<Failure> make_moves(Specimen& specimen, std::span<const Json> moves) {
  for (std::size_t i = 0; i < moves.size(); ++i) {
    const std::string which = "moves[" + std::to_string(i) + "]";
    const auto action = parse_action(*specimen.match.spec().game, moves[i]);
    if (!action) return Failure{"bad_request", which + ": " + action.error().detail};
    EventLog* const events = i + 1 == moves.size() ? &specimen.last_move : nullptr;
    if (const Refusal refusal = specimen.match.act(0, *action, events)) {
      return Failure{"bad_request", which + " is refused: " + std::string(refusal.code)};
    }
    specimen.match.play_out(events);
  }
  return std::nullopt;
}

Result<Specimen> prepare(RunSpec spec, std::span<const Json> moves, const Stopwatch& stopwatch) {
  Result<Match> match = Match::start(std::move(spec));
  if (!match) return match.error();
  Specimen specimen{std::move(*match)};
  if (auto failure = make_moves(specimen, moves)) return *failure;

  const Gems& game = specimen.game();
  const std::int64_t start = stopwatch();
  for (int i = 0; i < timed_repeats; ++i) specimen.prospects = game.prospects();
  specimen.enumerate_ns = (stopwatch() - start) / timed_repeats;
  return specimen;
}

void write_specimen(JsonWriter& json, const Specimen& specimen) {
  const Match& match = specimen.match;
  json.begin_object().field("seed", match.spec().seed.hex());
  json.field("deals", specimen.game().deals()).field("enumerate_ns", specimen.enumerate_ns);
  match.position().write_view(json.field("t", match.position().now()).key("view"), 0);
  write_events(json.key("events"), *match.spec().game, specimen.last_move, 0);
  json.field("best", &best_of(specimen.prospects) - specimen.prospects.data());
  json.key("swaps").begin_array();
  for (const Prospect& prospect : specimen.prospects) {
    write_swap(json.begin_object().key("swap"), prospect.swap);
    json.field("tokens", prospect.tokens).field("four", prospect.four).field("five", prospect.five);
    json.field("score", prospect.score).field("depth", prospect.depth).end_object();
  }
  json.end_array().end_object();
}

std::string spelled(const Swap& swap) {
  const auto cell = [](Cell at) { return std::to_string(at.x) + "," + std::to_string(at.y); };
  return cell(swap.from) + " " + cell(swap.to);
}

Table overview(const std::vector<Specimen>& specimens, Range band) {
  Table table{"Dealt to have " + std::to_string(band.min) + " to " + std::to_string(band.max) +
                  " legal swaps",
              {"board", "deals", "lines", "swaps", "best swap", "its score", "enumerating, ms"}};
  for (const Specimen& specimen : specimens) {
    const Prospect& best = best_of(specimen.prospects);
    table.rows.push_back({std::to_string(table.rows.size() + 1),
                          std::to_string(specimen.game().deals()),
                          std::to_string(count(specimen.game().board().lines())),
                          std::to_string(specimen.prospects.size()), spelled(best.swap),
                          std::to_string(best.score), decimal(specimen.enumerate_ns / 100, 4)});
  }
  return table;
}

Table picture(const Board& board) {
  Table table{"The board: a colour, with + for a cross; * is a wild gem", {"y \\ x"}};
  for (int x = 0; x < board.width(); ++x) table.headings.push_back(std::to_string(x));
  for (int y = 0; y < board.height(); ++y) {
    table.rows.push_back({std::to_string(y)});
    for (int x = 0; x < board.width(); ++x) {
      const int colour = board.at({x, y});
      std::string gem(1, colour == wild_gem ? '*' : static_cast<char>('A' + colour));
      if ((board.crosses & only({x, y})) != 0) gem += '+';
      table.rows.back().push_back(gem);
    }
  }
  return table;
}

Table swap_list(const std::vector<Prospect>& prospects) {
  Table table{"Its legal swaps, before any refill",
              {"swap", "tokens", "four", "five", "score", "depth", "best"}};
  const auto mark = [](bool holds) { return holds ? "yes" : "-"; };
  for (const Prospect& each : prospects) {
    table.rows.push_back({spelled(each.swap), std::to_string(each.tokens), mark(each.four),
                          mark(each.five), std::to_string(each.score), std::to_string(each.depth),
                          mark(&each == &best_of(prospects))});
  }
  return table;
}

Result<Findings> run(const Experiment& experiment) {
  const int boards = experiment.option("boards");
  Fields fields(experiment.request, "the request", "bad_request");
  const std::span<const Json> moves = fields.optional_list("moves");
  if (moves.size() > most_moves) {
    fields.fail("moves may have " + std::to_string(most_moves) + " actions at most");
  }
  if (boards > 1 && !moves.empty()) fields.fail("moves can be made on one board only");
  if (fields.failed()) return fields.failure();

  const Range band = bands[static_cast<std::size_t>(experiment.option("difficulty") - 1)];
  const Result<Config> config = endless_within(experiment.spec, band);
  if (!config) return config.error();
  RunSpec spec = experiment.spec;
  spec.config = *config;

  std::vector<Specimen> specimens;
  for (; std::ssize(specimens) < boards; spec.seed = Seed::from_text(spec.seed.commitment())) {
    Result<Specimen> specimen = prepare(spec, moves, experiment.stopwatch);
    if (!specimen) return specimen.error();
    specimens.push_back(std::move(*specimen));
  }

  JsonWriter json;
  json.begin_object().key("config").raw(config->text()).key("bands").begin_array();
  for (const Range each : bands) json.value(std::vector{each.min, each.max});
  json.end_array().key("boards").begin_array();
  for (const Specimen& specimen : specimens) write_specimen(json, specimen);

  Findings findings{{overview(specimens, band)}, json.end_array().end_object().take()};
  if (boards == 1) {
    findings.tables.push_back(picture(specimens[0].game().board()));
    findings.tables.push_back(swap_list(specimens[0].prospects));
  }
  return findings;
}

}  // namespace

const Lab& lab() {
  static const Lab board_lab{
      .title = "Board lab",
      .about = "Deal boards with few or many legal swaps, and see what each swap would do.",
      .options =
          {
              {"difficulty",
               3,
               {1, bands.size()},
               "1 deals 20 legal swaps or more; 6 deals 2 to 4"},
              {"boards", 1, {1, 100}, "How many boards to deal"},
          },
      .other_keys = {"moves"},
      .run = run,
  };
  return board_lab;
}

}  // namespace tickproof::gems
