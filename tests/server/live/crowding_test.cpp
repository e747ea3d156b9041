#include "server/base/limits.hpp"
#include "tests/support/test_tournament.hpp"

namespace tickproof::test {
namespace {

class Crowding : public testing::Test {
 protected:
  Json open_one(const std::string& game = "2048") {
    clients.push_back(&server.connect(clients.size() % 2));
    server.pass(1);
    return server.start(*clients.back(), {{"game", game}, {"token", player["token"]}});
  }

  TestServer server{catalogue(), true};
  Json player = server.sign_up();
  std::vector<Client*> clients;
};

TEST_F(Crowding, APlayerHasOnlySoManyRunsAndTheOldestThatWasLeftMakesWay) {
  std::vector<Json> runs;
  for (std::size_t i = 0; i < limits::rooms_per_player; ++i) {
    runs.push_back(open_one());
    clients.back()->say({{"type", "go"}});
  }
  EXPECT_EQ(open_one()["code"], "too_many_runs");
  EXPECT_EQ(server.start(server.connect())["type"], "started");

  clients[7]->hang_up();
  clients[3]->hang_up();
  EXPECT_EQ(open_one()["type"], "started");
  EXPECT_EQ(server.run(runs[3])["reason"], "quit");
  EXPECT_EQ(server.run(runs[7])["state"], "playing");
}

TEST_F(Crowding, AnAttemptNeverMakesWayAndOneThatIsRefusedCostsNothing) {
  const TestTournament contest(server, snake_hour({{"attempts", 2}}));
  player = contest.enter("Ada");
  Client& left = server.connect();
  contest.start(left, player);
  left.hang_up();
  for (std::size_t i = 1; i < limits::rooms_per_player; ++i) open_one();
  EXPECT_EQ(contest.start(server.connect(), player)["code"], "too_many_runs");
  EXPECT_EQ(contest.me(player)["attempts_left"][0], 1);
}

TEST_F(Crowding, AServerThatIsFullSaysSo) {
  for (std::size_t i = 0; i < limits::rooms; ++i) {
    const std::string id = std::to_string(i);
    ASSERT_TRUE(server.services().directory.add({.card = {.id = id, .player = {id}}}));
  }
  EXPECT_EQ(open_one()["code"], "busy");
  server.services().directory.remove("0");
  EXPECT_EQ(open_one()["type"], "started");
}

TEST_F(Crowding, AFloodThatIgnoresItsRefusalsIsPutOut) {
  const Client& client = server.connect();
  const auto tolerated = limits::messages_per_socket.burst + limits::refusals_per_socket.burst;
  for (int i = 0; i < tolerated; ++i) client.session->receive_binary();
  EXPECT_FALSE(client.expelled);
  client.session->receive_binary();
  EXPECT_TRUE(client.expelled);
}

}  // namespace
}  // namespace tickproof::test
