#include "replays/verifier.hpp"
#include "tests/support/test_server.hpp"

/// What a live room owes every shipped game, and what lag does to those that go by time.
namespace tickproof::test {
namespace {

class EveryGame : public testing::TestWithParam<const Descriptor*> {
 protected:
  TestServer server;
  Client& client = server.connect();
  const Json started = server.start(client, {{"game", GetParam()->id}});
};

TEST_P(EveryGame, AnUnknownOrOutOfRangeActionIsRefusedAndChangesNothing) {
  std::vector<std::pair<Json, std::string>> bad{{{"dance"}, "unknown_verb"}};
  for (const Verb& verb : GetParam()->verbs) {
    Json act = Json::array({verb.name});
    for (const Argument& argument : verb.args) act.push_back(argument.range.min);
    for (std::size_t i = 0; i < verb.args.size(); ++i) {
      for (const std::int64_t value : {verb.args[i].range.min - 1, verb.args[i].range.max + 1}) {
        bad.emplace_back(act, "out_of_range").first[i + 1] = value;
      }
    }
    bad.emplace_back(act, "bad_action").first.push_back(0);
  }
  for (const auto& [act, code] : bad) {
    const Json frame = only(client.input(act), "frame");
    EXPECT_EQ(text_of(frame["refused"][0][1]), code) << act;
    EXPECT_EQ(frame["events"], Json::array());
  }
  client.say({{"type", "quit"}});
  const Json replay = server.get("/runs/" + text_of(started["run"]) + "/replay").body;
  EXPECT_EQ(replay["inputs"], Json::array());
  EXPECT_EQ(view_of(verify(catalogue(), replay.dump())->position()), started["view"]);
}

TEST_P(EveryGame, AnAbandonedRunEndsByItselfAndIsStored) {
  client.say({{"type", "go"}});
  server.pass((GetParam()->clock == ClockRule::untimed ? 60 : 10) * limits::minute_ms);
  EXPECT_EQ(only(client.heard(), "ended")["run"], started["run"]);
  EXPECT_EQ(server.get("/runs/" + text_of(started["run"])).body["state"], "ended");
}

INSTANTIATE_TEST_SUITE_P(Live, EveryGame, testing::ValuesIn(builtin_games()),
                         [](const auto& each) { return std::string(each.param->id); });

class Laggard : public testing::Test {
 protected:
  Laggard() { client.round_trip = 150; }

  /// Lets time pass by the millisecond until a frame comes, and gives its last event.
  Json next_event() {
    while (client.packets.empty()) server.pass(1);
    return client.heard().back()["events"].back();
  }

  TestServer server;
  Client& client = server.connect();
};

TEST_F(Laggard, HearsNothingBeforeTheGreenAndIsTimedByTheirOwnScreen) {
  server.start(client, {{"game", "reaction"}});
  client.input({"click"});
  const Json green = next_event();
  ASSERT_EQ(green[1], "green");
  server.pass(223 + 185);
  EXPECT_EQ(client.input({"click"}, green[0].get<Millis>() + 223)[0]["events"][0][2], 223);
}

TEST_F(Laggard, WhoseEarlyClickCrossesTheGreenGetsNoTime) {
  server.start(client, {{"game", "reaction"}});
  client.input({"click"});
  const Millis green = next_event()[0];
  server.pass(170);
  EXPECT_EQ(client.input({"click"}, green - 15)[0]["events"],
            Json::array({{green, "early", 1, 1}}));
}

TEST_F(Laggard, HitsTheMoleThatTheirScreenShowedThoughTheNextIsUp) {
  server.start(client, {{"game", "whack"}, {"config", {{"first_stay_ms", 1000}}}});
  client.say({{"type", "go"}});
  const Json first = next_event();
  server.pass(1100);
  ASSERT_EQ(client.heard().back()["events"].back()[1], "appeared");
  const Json reply = only(client.input({"whack", first[2], first[3]}, 1450), "correct");
  EXPECT_EQ(reply["events"][0], Json({1450, "hit", first[2], first[3], 1}));
}

TEST_F(Laggard, CannotAimFromBeforeAServeThatTheyHaveSeen) {
  for (const char* game : {"pong", "breakout"}) {
    const Json started = server.start(client, {{"game", game}});
    client.say({{"type", "go"}});
    while (client.heard().dump().find("served") == std::string::npos) server.pass(1);
    const Json served_at = client.say({{"type", "ping"}, {"id", 1}})[0]["t"];
    server.pass(50);
    client.input({"aim", 5}, 0);
    client.say({{"type", "quit"}});
    EXPECT_EQ(server.replay(started)["inputs"][0][0], served_at) << game;
  }
}

TEST_F(Laggard, WhoLeavesPaddlesPausedHasTheRunEndedForThem) {
  server.start(client, {{"game", "pong"}});
  client.input({"pause"});
  server.pass(10 * limits::minute_ms);
  EXPECT_EQ(only(client.heard(), "ended")["reason"], "quit");
}

}  // namespace
}  // namespace tickproof::test
