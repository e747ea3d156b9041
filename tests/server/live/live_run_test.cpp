#include <regex>

#include "replays/verifier.hpp"
#include "server/base/limits.hpp"
#include "tests/support/test_server.hpp"

namespace tickproof::test {
namespace {

class LiveRun : public testing::Test {
 protected:
  Json replay_of(const Json& started) {
    return server.get("/runs/" + started["run"].get<std::string>() + "/replay").body;
  }

  TestServer server;
  Client& client = server.connect();
  const Json go = {{"type", "go"}};
  const Json quit = {{"type", "quit"}};
};

TEST_F(LiveRun, TheClockHoldsUntilGo) {
  const Json started = server.start(client);
  EXPECT_EQ(started["kind"], "live");
  EXPECT_EQ(started["t"], 0);
  EXPECT_EQ(started["view"]["body"][0], "[12,12]"_json);
  server.pass(5000);
  EXPECT_EQ(client.say(go), Json::array());
  server.pass(119);
  EXPECT_EQ(client.heard(), Json::array());
  server.pass(1);
  EXPECT_EQ(client.heard(),
            R"([{"type":"frame","t":120,"ack":0,"events":[[120,"moved",13,12,0]]}])"_json);
}

TEST_F(LiveRun, TheFirstInputStartsTheClockEvenIfRefused) {
  server.start(client);
  server.pass(5000);
  EXPECT_EQ(client.input({"right"})[0]["refused"], R"([[1,"same_direction"]])"_json);
  server.pass(130);
  EXPECT_EQ(only(client.say({{"type", "ping"}, {"id", 7}}), "pong"),
            R"({"type":"pong","id":7,"t":130})"_json);
}

TEST_F(LiveRun, TicksKeepToAbsoluteDeadlinesAfterAStall) {
  server.start(client);
  client.say(go);
  server.clock.now += 290;
  server.pass(70);
  const Json frames = client.heard();
  EXPECT_EQ(frames[0]["events"].size(), 2U);
  EXPECT_EQ(frames[1]["t"], 360);
}

TEST_F(LiveRun, EndsWithTheSeedThatWasCommittedToAndAReplayThatVerifies) {
  const Json started = server.start(client);
  client.input({"up"});
  server.pass(5000);
  const Json ended = only(client.heard(), "ended");
  EXPECT_EQ(ended["reason"], "finished");
  EXPECT_EQ(ended["rank"], 1);
  EXPECT_EQ(started["commitment"], Seed::from_text(ended["seed"].get<std::string>()).commitment());

  const Json replay = replay_of(started);
  EXPECT_EQ(replay["seed"], ended["seed"]);
  EXPECT_EQ(replay["scores"], ended["scores"]);
  EXPECT_EQ(replay["inputs"], R"([[0,0,"up"]])"_json);
  EXPECT_TRUE(verify(catalogue(), replay.dump()));
}

TEST_F(LiveRun, NothingRevealsTheSeedBeforeTheEnd) {
  const Json started = server.start(client, {{"views", true}});
  const std::string run = started["run"];
  client.say(go);
  server.pass(500);
  const Answer described = server.get("/runs/" + run);
  EXPECT_EQ(described.body["state"], "playing");
  EXPECT_EQ(server.get("/runs/" + run + "/replay").status, 403);
  EXPECT_EQ(server.post("/playback", {{"run", run}}).status, 403);

  const Json watched = server.connect().say({{"type", "watch"}, {"run", run}, {"views", true}});
  const std::string told = Json{started, client.heard(), described.body, watched}.dump();
  EXPECT_THAT(told,
              testing::Not(HasSubstr(only(client.say(quit), "ended")["seed"].get<std::string>())));
}

TEST_F(LiveRun, EndedWaitsForTheStore) {
  server.start(client);
  server.queries.stalled = true;
  EXPECT_EQ(client.say(quit), Json::array());
  EXPECT_EQ(client.input({"up"})[0]["refused"], R"([[1,"game_over"]])"_json);
  server.queries.stalled = false;
  server.settle();
  EXPECT_EQ(only(client.heard(), "ended")["reason"], "quit");
}

TEST_F(LiveRun, IfTheStoreFailsThePlayerGetsTheReplayAndNoRank) {
  const Json started = server.start(client);
  server.tamper("DROP TABLE replays");
  const Json error = only(client.say(quit), "error");
  EXPECT_EQ(error["code"], "store_unavailable");
  EXPECT_TRUE(verify(catalogue(), error["replay"].dump()));
  EXPECT_EQ(server.run(started)["state"], "playing");
  EXPECT_EQ(server.get("/leaderboards/snake").body["size"], 0);
}

TEST_F(LiveRun, AnOwnSeedOrChangedRulesMakeItPracticeButANewLookDoesNot) {
  const Json kinds = R"([[{"seed":"mine"},"practice"], [{"config":{"tick_ms":200}},"practice"],
      [{"config":{"tick_ms":120}},"live"], [{"config":{"palette":{"food":"#ffffff"}}},"live"]])"_json;
  for (const Json& each : kinds) {
    const Json started = server.start(client, each[0]);
    EXPECT_EQ(started["kind"], each[1]);
    const Json ended = only(client.say(quit), "ended");
    EXPECT_EQ(ended["ranked"][0], each[1] == "live");
    EXPECT_EQ(ended["rank"].is_null(), each[1] != "live");
    EXPECT_TRUE(verify(catalogue(), replay_of(started).dump()));
  }
  EXPECT_EQ(server.get("/leaderboards/snake").body["size"], 2);
}

TEST_F(LiveRun, BotsCanAskForViewsInEveryFrame) {
  server.start(client, {{"views", true}});
  client.say(go);
  server.pass(120);
  const Json frame = client.heard()[0];
  EXPECT_EQ(frame["view"]["body"][0], "[13,12]"_json);
  EXPECT_EQ(frame["legal"], R"([["up"],["down"]])"_json);
}

TEST_F(LiveRun, FramesOfAVastGameAreNoLargerWithALongSnake) {
  const Match bot = played_by_bots(spec_of("snake", "long", Json::object(), "vast"), 3'600'000);
  server.start(client, {{"preset", "vast"}, {"seed", "long"}});
  client.say(go);
  const Millis origin = server.clock.now;

  // Times and coordinates gain digits as a run goes on, so each number counts as one byte.
  const std::regex number("[0-9]+");
  std::int64_t score = 0;
  std::map<bool, std::size_t> largest_when_long;
  for (const Input& input : bot.inputs()) {
    server.pass(std::max(Millis{0}, origin + input.t - server.clock.now));
    const Json frames = client.input({bot.spec().game->verbs[input.action.verb].name}, input.t);
    for (const Json& frame : frames) {
      for (const Json& event : frame["events"])
        score = event[1] == "ate" ? event[2].get<int>() : score;
      if (score >= 5 && score < 150) continue;
      std::size_t& largest = largest_when_long[score >= 150];
      largest = std::max(largest, std::regex_replace(frame.dump(), number, "0").size());
    }
  }
  EXPECT_GT(largest_when_long[true], 0U);
  EXPECT_LE(largest_when_long[true], largest_when_long[false]);
  EXPECT_LT(largest_when_long[true], 120U);
}

TEST_F(LiveRun, ARunWithNothingDueWakesNoThread) {
  server.start(client, {{"game", "vault"}});
  client.say(go);
  server.pass(1000);
  const int rung = server.loops[0].alarms_rung;
  server.pass(limits::idle_run_ms - 1001);
  EXPECT_EQ(server.loops[0].alarms_rung, rung);
  EXPECT_EQ(client.heard(), Json::array());
}

TEST_F(LiveRun, AnIdleRunEndsByItself) {
  server.start(client, {{"game", "vault"}});
  client.input({"look"});
  server.pass(limits::untimed_run_kept_ms - 1);
  EXPECT_EQ(only(client.input({"look"}), "ended"), nullptr);
  server.pass(limits::untimed_run_kept_ms);
  const Json ended = only(client.heard(), "ended");
  EXPECT_EQ(ended["reason"], "quit");
  EXPECT_EQ(ended["ranked"], "[false,false]"_json);
}

TEST_F(LiveRun, ARunThatNeverBeganIsDroppedUnstored) {
  const std::string left = server.start(client)["run"];
  client.hang_up();
  Client& idler = server.connect();
  const std::string idle = server.start(idler)["run"];

  server.pass(limits::seat_kept_ms);
  server.catch_up();
  EXPECT_EQ(server.get("/runs/" + left).status, 404);
  EXPECT_EQ(server.get("/runs/" + idle).status, 200);
  server.pass(limits::idle_run_ms);
  EXPECT_EQ(only(idler.heard(), "error")["code"], "no_run");
  EXPECT_EQ(server.get("/runs/" + idle).status, 404);
}

}  // namespace
}  // namespace tickproof::test
