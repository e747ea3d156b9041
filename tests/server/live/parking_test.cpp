#include "server/base/limits.hpp"
#include "tests/support/test_tournament.hpp"

namespace tickproof::test {
namespace {

class Parking : public testing::Test {
 protected:
  Json start_and_leave(const std::string& game, const Json& first_action) {
    Client& client = server.connect();
    Json started = server.start(client, {{"game", game}});
    if (!first_action.is_null()) client.input(first_action);
    server.pass(300);
    client.hang_up();
    return started;
  }

  void wait_until_parked() { server.pass(limits::parked_after_ms + limits::second_ms); }
  std::size_t rooms() { return server.services().directory.size(); }

  TestServer server;
};

TEST_F(Parking, ARunThatNobodyIsAtHasNoRoomAndGoesOnWhenItsPlayerReturns) {
  const Json started = start_and_leave("vault", {"say", 107});
  server.pass(limits::parked_after_ms - 1);
  EXPECT_EQ(rooms(), 1U);
  server.pass(limits::second_ms);
  EXPECT_EQ(rooms(), 0U);
  EXPECT_EQ(server.run(started)["state"], "playing");

  Client& back = server.connect(1);
  EXPECT_EQ(back.resume(started)["ack"], 1);
  back.input({"say", 108});
  back.say({{"type", "quit"}});
  const Json inputs = server.replay(started)["inputs"];
  EXPECT_EQ(Json({inputs[0][3], inputs[1][3]}), Json({107, 108}));
}

TEST_F(Parking, APlayerWhoReturnsBeforeTheLastReportIsWrittenLosesNothing) {
  const Json started = start_and_leave("vault", {"say", 107});
  for (int waited = 0; rooms() > 0 && waited < 2 * limits::parked_after_ms; ++waited)
    server.pass(1);
  ASSERT_EQ(rooms(), 0U);
  EXPECT_EQ(server.connect().resume(started)["ack"], 1);
}

TEST_F(Parking, ARestartOpensNoRoom) {
  const Json seated = server.start(server.connect(), {{"game", "2048"}});
  const Json parked = start_and_leave("snake", {"up"});
  wait_until_parked();
  server.go_down(TestServer::Stop::crash, limits::day_ms);
  server.pass(10 * limits::second_ms);
  EXPECT_EQ(rooms(), 0U);
  EXPECT_EQ(server.connect().resume(seated)["type"], "resumed");
  EXPECT_EQ(server.connect().resume(parked)["type"], "resumed");
}

TEST_F(Parking, AParkedRunEndsWithItsScoreWhenItsTimeIsUpAndOneThatNeverBeganIsDropped) {
  const Json begun = start_and_leave("snake", {"up"});
  const Json waiting = start_and_leave("snake", nullptr);
  server.pass(limits::seat_kept_ms - limits::second_ms);
  EXPECT_EQ(server.run(begun)["state"], "playing");
  server.pass(3 * limits::second_ms);
  EXPECT_EQ(server.run(begun)["reason"], "quit");
  EXPECT_EQ(server.run(waiting)["code"], "unknown_run");
  EXPECT_EQ(rooms(), 0U);
}

TEST_F(Parking, AClockThatRunsOnKeepsItsRoom) {
  const Json started = start_and_leave("memory", {"flip", 0, 0});
  wait_until_parked();
  EXPECT_EQ(rooms(), 1U);
  EXPECT_GT(server.connect().resume(started)["t"], limits::parked_after_ms);
}

TEST_F(Parking, NoRoomIsGivenUpWhileTheJournalCannotBeWritten) {
  Client& client = server.connect();
  const Json started = server.start(client, {{"game", "vault"}});
  server.disk_full = true;
  client.input({"say", 107});
  client.hang_up();
  server.pass(3 * limits::parked_after_ms);
  EXPECT_EQ(rooms(), 1U);
  server.disk_full = false;
  wait_until_parked();
  EXPECT_EQ(rooms(), 0U);
  EXPECT_EQ(server.connect().resume(started)["ack"], 1);
}

TEST_F(Parking, ClosingATournamentStoresItsParkedAttempts) {
  const TestTournament contest(server, snake_hour());
  Client& client = server.connect();
  const Json started = contest.start(client, contest.enter("Ada"));
  client.input({"up"});
  client.hang_up();
  wait_until_parked();
  ASSERT_EQ(rooms(), 0U);
  contest.order("/close", {{"grace", false}});
  EXPECT_EQ(server.run(started)["reason"], "quit");
}

}  // namespace
}  // namespace tickproof::test
