#include "tests/support/test_tournament.hpp"

/// Hints that take a solver, and the other work that must stay off the tick threads.
namespace tickproof::test {
namespace {

class Hints : public testing::Test {
 protected:
  TestServer server;
  Client& client = server.connect();
  const Json started = server.start(client, {{"game", "deniable"}, {"preset", "tail-screen"}});
};

TEST_F(Hints, AreWorkedOutByAWorkerAndGoToThePlayerAlone) {
  Client& watcher = server.connect(1);
  watcher.say({{"type", "watch"}, {"run", started["run"]}});
  server.solvers.stalled = true;
  EXPECT_EQ(client.input({"hint"}),
            R"([{"type":"frame","t":0,"ack":1,"events":[[0,"hinted"]]}])"_json);

  server.solvers.stalled = false;
  server.settle();
  EXPECT_EQ(client.heard(), R"([{"type":"hint","seq":1,
                                 "answer":{"verdict":"move","move":"right","left":11}}])"_json);
  EXPECT_EQ(only(watcher.heard(), "hint"), nullptr);
}

TEST_F(Hints, ARoomHasOneWorkedOutAtATimeAndThenAnswersTheLatest) {
  server.solvers.stalled = true;
  for (const char* verb : {"hint", "hint", "right", "hint", "hint"}) client.input({verb});
  EXPECT_EQ(server.solvers.tasks.size(), 1U);

  server.solvers.stalled = false;
  server.settle();
  const Json answers = client.heard();
  ASSERT_EQ(answers.size(), 2U);
  EXPECT_EQ(answers[1]["seq"], 5);
  EXPECT_EQ(answers[1]["answer"]["left"], 10);
}

TEST_F(Hints, ABusyServerSaysSoAndCanBeAskedAgain) {
  server.solvers.full = true;
  EXPECT_EQ(only(client.input({"hint"}), "hint"), R"({"type":"hint","seq":1,"answer":null})"_json);
  server.solvers.full = false;
  EXPECT_EQ(only(client.input({"hint"}), "hint")["answer"]["left"], 11);
}

TEST_F(Hints, AnAnswerThatOutlivesItsRunOrItsPlayerGoesNowhere) {
  Client& leaver = server.connect();
  server.start(leaver, {{"game", "deniable"}});
  server.solvers.stalled = true;
  leaver.input({"hint"});
  leaver.hang_up();
  client.input({"hint"});
  EXPECT_EQ(only(client.say({{"type", "quit"}}), "ended")["ranked"], Json({false}));

  server.solvers.stalled = false;
  server.settle();
  EXPECT_EQ(client.heard(), Json::array());
  EXPECT_EQ(leaver.heard(), Json::array());
}

TEST_F(Hints, NoneIsBegunForARunThatHasEnded) {
  server.solvers.stalled = true;
  client.input({"hint"});
  client.say({{"type", "quit"}});
  server.solvers.stalled = false;
  ASSERT_TRUE(server.solvers.run_one(server.clock.now));
  EXPECT_TRUE(server.loops[0].tasks.empty()) << "it posted an answer";
}

TEST(Pools, HoweverManyLabsWaitNothingElseWaitsForThem) {
  TestServer server;
  server.labs.stalled = true;
  const auto waiting =
      server.send({.method = "POST", .target = "/api/v1/labs/snake", .body = R"({"to":1})"});
  server.labs.full = true;
  EXPECT_EQ(problem_in(server.post("/labs/gems", Json::object())), "503 busy");
  EXPECT_EQ(server.submit_score(server.sign_up(), 2)["rank"], 1);
  Client& client = server.connect();
  server.start(client, {{"game", "deniable"}});
  EXPECT_EQ(only(client.input({"hint"}), "hint")["answer"]["verdict"], "move");

  EXPECT_EQ(waiting->status, 0);
  server.labs.stalled = false;
  server.settle();
  EXPECT_EQ(waiting->status, 200);
}

TEST(Pools, AFreshMapWaitsForASolverAndOtherRunsDoNot) {
  TestServer server;
  server.solvers.stalled = true;
  Client& fresh = server.connect();
  EXPECT_EQ(fresh.say({{"type", "start"},
                       {"game", "deniable"},
                       {"config", {{"difficulty", 1}}},
                       {"token", server.sign_up()["token"]}}),
            Json::array());
  EXPECT_EQ(server.start(server.connect(), {{"game", "deniable"}})["kind"], "live");

  server.solvers.stalled = false;
  server.settle();
  const Json started = only(fresh.heard(), "started");
  EXPECT_EQ(started["kind"], "practice");
  EXPECT_NE(started["view"]["map"], listing("deniable").presets.front().config.json()["map"]);
}

}  // namespace
}  // namespace tickproof::test
