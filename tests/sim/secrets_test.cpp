#include "sim/core/bot.hpp"
#include "sim/core/notation.hpp"
#include "tests/support/runs.hpp"

/// Checks that games leak nothing of their seeds. The bot plays many seeds, and everything that a
/// viewer is sent must be the same for all of them, until an event reveals what the rules allow.
namespace tickproof::test {
namespace {

constexpr int secret_seeds = 300;

struct Secretive {
  std::string game;
  /// The one event that may differ between two runs, and how many values it can have.
  std::string disclosure;
  std::size_t choices = 0;
  /// A config that leaves little to chance, so that some runs stay identical for a long time.
  Json config;
};

std::vector<Secretive> secretive_games() {
  return {
      {"reaction", "green", 1, {{"longest_ms", 1003}}},
      {"whack",
       "appeared",
       9,
       {{"duration_ms", 6000}, {"first_stay_ms", 1000}, {"last_stay_ms", 999}}},
      {"memory", "flipped", 4, {{"width", 4}, {"height", 2}}},
      {"simon", "lit", 4, {{"last_level", 6}}},
  };
}

/// What a viewer can learn from a run: a line for each event, and after each tick or action a line
/// with the view, the legal actions and the outcome.
using Transcript = std::vector<std::string>;
using Leak = std::function<std::string(const Position&)>;

Transcript transcript_of(Match match, Seat viewer, const Leak& leak) {
  Transcript lines;
  Position position = match.seek(0);
  const auto look = [&] {
    JsonWriter json;
    position.write_view(json.begin_array(), viewer);
    for (const Action& action : position.legal(viewer))
      write_action(json, *match.spec().game, action);
    write_outcome(json.begin_object(), position.outcome());
    lines.push_back(json.take() + leak(position));
  };
  for (look(); !position.over(); look()) {
    const std::size_t taken = position.inputs_taken();
    const Millis input = taken < match.inputs().size() ? match.inputs()[taken].t : never;
    EventLog log;
    match.play_on(position, std::min(position.next_tick(), input), &log);
    for (const Json& event : events_of(*match.spec().game, log, viewer))
      lines.push_back(event.dump());
  }
  return lines;
}

struct Finding {
  /// The first line that gave something away, if any did.
  std::string leak;
  /// The largest number of disclosure events that two runs shared before they differed.
  std::ptrdiff_t depth = 0;
};

Finding compare(const Secretive& subject, Seat viewer, const Leak& leak) {
  std::set<Transcript> sorted;
  for (int seed = 0; seed < secret_seeds; ++seed) {
    sorted.insert(transcript_of(
        played_by_bots(spec_of(subject.game, std::to_string(seed), subject.config)), viewer, leak));
  }
  const std::string name = quote(subject.disclosure);
  const auto discloses = [&](const std::string& line) {
    return line[1] != '{' && line.find(name) != std::string::npos;
  };

  Finding finding;
  std::map<Transcript, std::set<std::string>> ways_on;
  for (auto one = sorted.begin(), other = std::next(one); other != sorted.end(); one = other++) {
    const auto [ours, theirs] = std::ranges::mismatch(*one, *other);
    std::set<std::string>& ways = ways_on[Transcript(one->begin(), ours)];
    for (const std::string& line : {*ours, *theirs}) {
      if (!discloses(line)) return {line};
      ways.insert(line.substr(line.find(name)));
    }
    if (ways.size() > subject.choices) return {*ours};
    finding.depth = std::max(finding.depth, std::count_if(one->begin(), ours, discloses));
  }
  return finding;
}

TEST(Secrets, RunsThatDifferOnlyInASecretLookTheSameToPlayerAndSpectator) {
  for (const Secretive& subject : secretive_games()) {
    for (const Seat viewer : {0, spectator}) {
      const Finding finding = compare(subject, viewer, [](const Position&) { return ""; });
      EXPECT_EQ(finding.leak, "") << subject.game;
      EXPECT_GE(finding.depth, 3) << subject.game;
    }
  }
}

TEST(Secrets, TheComparisonWouldNoticeALeakEvenLateInARun) {
  const Leak late_digest = [](const Position& position) {
    return position.inputs_taken() < 2 ? "" : std::to_string(position.digest());
  };
  const Leak coming_cue = [](const Position& position) {
    return position.inputs_taken() < 2 ? "" : std::to_string(position.next_tick());
  };
  const std::vector<Secretive> subjects = secretive_games();
  EXPECT_NE(compare(subjects[0], 0, coming_cue).leak, "");
  EXPECT_NE(compare(subjects[1], 0, late_digest).leak, "");
  EXPECT_NE(compare(subjects[2], 0, late_digest).leak, "");
}

TEST(Secrets, EveryGameThatOneRunGivesAwayIsComparedAndRanksLiveOnly) {
  const std::vector<Secretive> subjects = secretive_games();
  for (const Descriptor* game : builtin_games()) {
    const bool compared = std::ranges::count(subjects, game->id, &Secretive::game) > 0;
    EXPECT_EQ(compared, game->fresh_seeds_only) << game->id;
    EXPECT_TRUE(!compared || game->secret) << game->id;
  }
}

}  // namespace
}  // namespace tickproof::test
