#include "server/base/limits.hpp"
#include "tests/support/test_tournament.hpp"

namespace tickproof::test {
namespace {

constexpr Millis step_ms = 20;
constexpr Millis silence_ms = (limits::node_missed_beats + 2) * limits::node_beat_ms;

class TwoNodes : public testing::Test {
 protected:
  /// A frozen node's clock goes on, and nothing else of it.
  void pass(Millis duration) {
    for (Millis passed = 0; passed < duration; passed += step_ms) {
      for (TestServer* node : {&here, &there}) {
        if (node == &here && is_frozen) {
          node->clock.now += step_ms;
          continue;
        }
        node->services().notices.catch_up();
        node->pass(step_ms);
      }
    }
  }

  /// Gives the first that it hears, which takes the other node's doing.
  Json resume_there(Millis most_ms) {
    Json heard =
        moved.say({{"type", "resume"}, {"run", started["run"]}, {"resume", started["resume"]}});
    for (Millis waited = 0; heard.empty() && waited < most_ms; waited += step_ms) {
      pass(step_ms);
      heard = moved.heard();
    }
    return heard.empty() ? Json() : heard[0];
  }

  std::shared_ptr<ScratchDatabase> database = std::make_shared<ScratchDatabase>(Dialect::postgres);
  TestServer here{database, 0};
  TestServer there{database, 1};
  Client& player = here.connect();
  Client& moved = there.connect();
  bool is_frozen = false;
  Json started;
  const Json go = {{"type", "go"}};
  const Json quit = {{"type", "quit"}};
};

TEST_F(TwoNodes, MovingARunTakesBackNoTimeAndNoInput) {
  started = here.start(player, {{"game", "typing"}});
  player.input({"char", 65});
  pass(1240);
  player.input({"char", 66});
  const Millis left_at = here.clock.now;

  const Json resumed = resume_there(limits::handover_ms / 2);
  EXPECT_EQ(resumed["ack"], 2);
  EXPECT_EQ(only(player.heard(), "error")["code"], "replaced");
  const Json ended = only(moved.say(quit), "ended");
  EXPECT_GE(ended["t"], 1240 + there.clock.now - left_at - (2 * step_ms));
  EXPECT_EQ(here.replay(started)["inputs"].size(), 2U);
}

TEST_F(TwoNodes, MovingARunGivesNoPauseBack) {
  started = here.start(player);
  player.say(go);
  pass(200);
  const Json paused = only(player.say({{"type", "pause"}}), "paused");
  const Json resumed = resume_there(limits::handover_ms / 2);
  EXPECT_EQ(resumed["paused"], true);
  EXPECT_EQ(resumed["t"], paused["t"]);
  EXPECT_EQ(resumed["pauses_left"], 1);
}

TEST_F(TwoNodes, AFrozenNodeThatThawsCannotStoreTheRunThatItLost) {
  started = here.start(player, {{"game", "vault"}});
  player.input({"say", 65});
  pass(1000);
  is_frozen = true;
  EXPECT_EQ(resume_there(2 * limits::handover_ms)["ack"], 1);
  moved.input({"say", 66});

  is_frozen = false;
  here.cluster_loop.stalled = true;
  player.input({"say", 90});
  EXPECT_EQ(only(player.say(quit), "ended"), nullptr);
  EXPECT_TRUE(player.sent_away);
  pass(1000);
  EXPECT_EQ(there.run(started)["state"], "playing");

  moved.say(quit);
  const Json inputs = here.replay(started)["inputs"];
  ASSERT_EQ(inputs.size(), 2U);
  EXPECT_EQ(inputs[1][3], 66);
}

TEST_F(TwoNodes, ADeadNodesRunIsParkedAndALivingOnesIsNot) {
  started = here.start(player, {{"game", "2048"}});
  const RunId run = started["run"];
  const auto owner = [&] {
    return there.store()
        .read(stored::ownership_of, run)
        .value_or(RunOwnership{.node = "none"})
        .node;
  };
  pass(2 * silence_ms);
  EXPECT_EQ(owner(), here.services().node_id);

  is_frozen = true;
  pass(silence_ms);
  EXPECT_EQ(owner(), std::nullopt);
  is_frozen = false;
  pass(limits::node_beat_ms);
  EXPECT_FALSE(here.services().directory.find(run));
  EXPECT_TRUE(player.sent_away);
}

TEST_F(TwoNodes, NoNodeIsTakenForDeadBecauseTheDatabaseWasDown) {
  started = here.start(player, {{"game", "2048"}});
  pass(2 * limits::node_beat_ms);
  here.disk_full = there.disk_full = true;
  pass(2 * silence_ms);
  there.disk_full = false;
  pass(2 * limits::node_beat_ms);
  here.disk_full = false;
  pass(silence_ms);
  EXPECT_FALSE(player.sent_away);
  EXPECT_EQ(only(player.say(quit), "ended")["run"], started["run"]);
}

TEST_F(TwoNodes, ASpectatorElsewhereSeesEachTickInItsOwnFrameAndThenTheEnd) {
  started = here.start(player);
  const Json watch{{"type", "watch"}, {"run", started["run"]}};
  Client& near = here.connect();
  near.say(watch);
  EXPECT_EQ(moved.say(watch).at(0)["type"], "watching");
  player.input({"up"});
  pass(5000);

  const auto frames_in = [](const Json& messages) {
    Json events = Json::array();
    for (const Json& message : messages) {
      for (const Json& event : message.value("events", Json::array())) events.push_back(event);
    }
    return events;
  };
  const Json seen_near = near.heard();
  const Json seen_far = moved.heard();
  EXPECT_GT(frames_in(seen_near).size(), 5U);
  EXPECT_EQ(frames_in(seen_far), frames_in(seen_near));
  EXPECT_GE(seen_far.size(), seen_near.size() / 2);
  EXPECT_NE(only(seen_far, "ended"), nullptr);
  EXPECT_EQ(only(seen_far, "ended"), only(seen_near, "ended"));
}

TEST_F(TwoNodes, ACountOfManyRunsElsewhereIsKeptForSecondsAndOfFewIsNot) {
  here.start(player, {{"game", "2048"}});
  const auto count = [&] { return there.get("/playing").body["size"]; };
  EXPECT_EQ(count(), 0);
  player.say(go);
  pass(600);
  EXPECT_EQ(count(), 1);

  here.cluster_loop.stalled = there.cluster_loop.stalled = true;
  here.tamper(
      "WITH made AS (INSERT INTO journal SELECT n, player_id, name, preset, kind, opening, "
      "resume_hash, NULL, 0, 0, 0, 0, 0, game FROM journal, generate_series(1, 999) n RETURNING "
      "id) "
      "INSERT INTO journal_clocks (run_id, node, playing_since) "
      "SELECT id, node, playing_since FROM made, journal_clocks");
  EXPECT_EQ(count(), 1000);
  player.say(quit);
  EXPECT_EQ(count(), 1000);
  pass(5000);
  EXPECT_EQ(count(), 999);
}

TEST_F(TwoNodes, ATournamentThatBothSeeFallDueClosesOnceWithTheRunsOfBoth) {
  const TestTournament contest(here, snake_hour({{"grace_seconds", 0}}));
  const Json ada = contest.enter("Ada");
  const Json bo = contest.enter("Bo");
  for (TestServer* node : {&here, &there}) node->clock.now += limits::hour_ms - 200;
  EXPECT_EQ(contest.start(player, ada)["attempt"], 1);
  EXPECT_EQ(there.start(moved, {{"token", bo["token"]}, {"tournament", contest.id}})["attempt"], 1);
  player.say(go);
  moved.say(go);
  pass(3000);

  EXPECT_EQ(contest.state(), "finished");
  const Json file = contest.exported();
  EXPECT_EQ(file["runs"].size(), 2U);
  EXPECT_EQ(audit_of(file), "valid");
  EXPECT_EQ(there.get("/tournaments/" + contest.id + "/export").body, file);
}

TEST_F(TwoNodes, ATournamentPassesItsAuditWhicheverClockIsAhead) {
  for (const Millis skew : {5000, -10'000}) {
    here.clock.wall_at_zero += skew;
    for (const char* play : {"live", "submitted"}) {
      const TestTournament contest(here, snake_hour({{"play", play}, {"grace_seconds", 0}}));
      const Json entrant = contest.enter("Ada");
      if (play == std::string("live")) {
        there.start(moved, {{"token", entrant["token"]}, {"tournament", contest.id}});
        moved.say(quit);
      } else {
        const Json ticket = there.take_ticket(entrant, {{"tournament", contest.id}});
        there.submit(entrant, ticket, replay_on(ticket, 0));
      }
      contest.order("/close");
      EXPECT_EQ(contest.exported()["runs"].size(), 1U);
      EXPECT_EQ(audit_of(contest.exported()), "valid") << play << " " << skew;
    }
  }
}

}  // namespace
}  // namespace tickproof::test
