#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "sim/core/config.hpp"
#include "sim/core/game.hpp"
#include "sim/core/result.hpp"
#include "sim/core/seed.hpp"

namespace tickproof {

class Bot;
struct Descriptor;
struct Duels;
struct Generator;
struct Lab;
struct Rivals;

/// All that decides how a run starts. With its inputs, this is the run.
struct RunSpec {
  const Descriptor* game = nullptr;
  int rules = 1;
  Config config;
  Seed seed;
  /// What was chosen for this run alone, such as recorded rivals. Usually null.
  JsonDocument setup = nullptr;
};

struct Argument {
  std::string_view name;
  Range range;
};

struct Verb {
  std::string_view name;
  std::vector<Argument> args;
  std::string_view about;
  /// `legal` gives only examples of it: its integers are too many to list (a character, a
  /// pointer), or one move has several spellings.
  bool sampled = false;
  /// It helps the player, so it unranks the run. `legal` leaves it out.
  bool hint = false;
  /// It stops the game's ticks, so it counts as one of the run's pauses.
  bool pause = false;
};

struct EventKind {
  std::string_view name;
  std::vector<std::string_view> args;
  std::string_view about;
  /// It shows a cue or a random draw, so no late input may go back past it.
  bool revealing = false;
};

struct ViewField {
  std::string_view name;
  std::string_view about;
};

enum class Better : std::uint8_t { higher, lower };

/// How to read and order a score or a tiebreak.
struct Measure {
  std::string_view name;
  std::string_view unit;
  Better better = Better::higher;
  /// The integer, divided by this, is in `unit`.
  int scale = 1;
};

/// A number that the rules read. Replays are checked against this, not against `<id>.json`, so
/// that editing the file cannot break one. Its fallback never changes, and its bounds only widen.
struct Setting {
  std::string_view key;
  std::int64_t fallback = 0;
  Range bounds;
};

/// What a live run's clock does while its player is away.
enum class ClockRule : std::uint8_t {
  /// Nothing happens without the player, and no score depends on time.
  untimed,
  pauses,
  /// Time is what the game scores.
  runs_on,
};

/// Everything that the rest of Tickproof knows about a game.
struct Descriptor {
  /// Whether the action is a hint that `answer_hint` is to answer.
  [[nodiscard]] bool is_question(const Action& action) const {
    return answer_hint != nullptr && verbs[action.verb].hint;
  }
  /// Whether a run that was not finished has no score. Where lower is better, stopping early would
  /// beat playing.
  [[nodiscard]] bool needs_finish() const { return scores_a_rate || score.better == Better::lower; }

  std::string_view id;
  /// The newest rules number. `make` runs all from 1 up to it.
  int rules = 1;
  /// Where newer rules score alike and only rank fewer runs: the older number, whose boards they
  /// go on with. With 0, each number has boards of its own.
  int board_rules = 0;
  int seats = 1;
  ClockRule clock = ClockRule::untimed;
  /// When the player acts matters, so live rooms make up for lag.
  bool real_time = false;
  /// Its ticks only pace what an action has set going, and no action is taken during them. So a
  /// room or stdio runs them at once, and the client shows them in its own time.
  bool plays_out = false;
  /// Knowing the seed would spoil the game.
  bool secret = false;
  /// One run shows all that its seed hides, so that a player could tell the next. No tournament
  /// gives two players the same seed.
  bool fresh_seeds_only = false;
  /// Its score is a speed, which says nothing of a run that was cut short.
  bool scores_a_rate = false;

  Measure score;
  std::vector<Measure> tiebreaks;
  std::vector<Verb> verbs;
  std::vector<EventKind> events;
  std::vector<ViewField> view;

  std::vector<Setting> settings;
  /// Config keys other than numbers that the rules read (a map, sentences); `make` checks them.
  /// Every key that is neither this nor a setting only changes the look.
  std::vector<std::string_view> content_keys;
  /// The text of `<id>.json`.
  std::string_view json;

  Result<Game> (*make)(const RunSpec& spec) = nullptr;

  // Optional abilities, which the server offers without knowing the game.
  std::unique_ptr<Bot> (*make_bot)() = nullptr;
  const Rivals* rivals = nullptr;
  const Duels* duels = nullptr;
  const Lab* lab = nullptr;
  const Generator* generator = nullptr;
  /// For a hint that is too much work to answer in `act`: a JSON object for the player alone. It
  /// is no part of the run, and may take a second.
  std::string (*answer_hint)(const Game& game) = nullptr;
};

}  // namespace tickproof
