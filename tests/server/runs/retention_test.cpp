#include "server/base/limits.hpp"
#include "tests/support/test_tournament.hpp"

namespace tickproof::test {
namespace {

class Retention : public testing::Test {
 protected:
  Json play(const Json& start = Json::object()) {
    Client& client = server.connect();
    Json started = server.start(client, start);
    client.say({{"type", "quit"}});
    return started;
  }

  bool is_kept(const Json& run) { return server.run(run).value("state", "") == "ended"; }

  TestServer server;
};

TEST_F(Retention, OnlyUnrankedRunsThatNothingRefersToAreDeleted) {
  const TestTournament contest(server, snake_hour());
  const Json attempt = contest.play(contest.enter("Ada"), 100);
  const Json ranked = play();
  const Json practice = play({{"seed", "a"}});
  const Json judged = play({{"seed", "a"}});
  ASSERT_EQ(server.moderate("/runs/" + text_of(judged["run"]) + "/void").status, 200);

  server.pass(limits::unranked_kept_days * limits::day_ms);
  EXPECT_TRUE(is_kept(practice));
  server.pass(limits::hour_ms);
  EXPECT_EQ(server.replay(practice)["code"], "unknown_run");
  for (const Json& run : {attempt, ranked, judged}) EXPECT_TRUE(is_kept(run)) << run;
}

TEST_F(Retention, ABacklogGoesInSteps) {
  const Json token = server.sign_up()["token"];
  std::vector<Json> runs(250);
  for (Json& run : runs) run = play({{"seed", "a"}, {"token", token}});
  server.go_down(TestServer::Stop::orderly, 100 * limits::day_ms);
  server.pass(limits::second_ms);
  for (const Json& run : runs) ASSERT_FALSE(is_kept(run));
}

TEST_F(Retention, AnOperatorMayKeepThemForGood) {
  server.settings.unranked_kept_days = 0;
  server.restart();
  const Json practice = play({{"seed", "a"}});
  server.pass(400 * limits::day_ms);
  EXPECT_TRUE(is_kept(practice));
}

}  // namespace
}  // namespace tickproof::test
