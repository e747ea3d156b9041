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

TEST_F(Crowding, ParkedRunsCountTowardsAPlayersLimit) {
  std::vector<Json> runs;
  for (std::size_t i = 0; i < limits::rooms_per_player; ++i) {
    runs.push_back(open_one());
    clients.back()->say({{"type", "go"}});
    clients.back()->hang_up();
  }
  server.pass(limits::parked_after_ms + limits::second_ms);
  ASSERT_EQ(server.services().directory.size(), 0U);
  EXPECT_EQ(open_one()["type"], "started");
  EXPECT_EQ(server.run(runs[0])["reason"], "quit");
  EXPECT_EQ(server.run(runs[1])["state"], "playing");
}

/// Takes leases as rooms of this run would, until one is refused.
std::vector<RoomBudgets::Lease> fill(TestServer& server, const Address& address,
                                     const RunSpec& spec) {
  const Match match = *Match::start(spec);
  std::vector<RoomBudgets::Lease> leases;
  while (auto lease = server.services().room_budgets.lease(address, {}, match))
    leases.push_back(std::move(*lease));
  return leases;
}

TEST_F(Crowding, AServerThatIsFullSaysSo) {
  auto leases = fill(server, the_server(), spec_of("2048", "any"));
  EXPECT_EQ(leases.size(), limits::rooms.total);
  EXPECT_EQ(open_one()["code"], "busy");
  leases.pop_back();
  EXPECT_EQ(open_one()["type"], "started");
}

TEST_F(Crowding, AnAddressHasOnlyItsShareOfTheRooms) {
  const auto leases = fill(server, server.address, spec_of("2048", "any"));
  EXPECT_EQ(leases.size(), limits::rooms.share);
  EXPECT_EQ(open_one()["limit"], "rooms");
  server.address = "192.0.2.2";
  EXPECT_EQ(open_one()["type"], "started");
}

TEST_F(Crowding, AnAddressHasOnlyItsShareOfTheMemoryAndARefusedResumeLosesNothing) {
  const Json vast{{"width", 256}, {"height", 256}};
  Client& client = server.connect();
  const Json started = server.start(client, {{"config", vast}});
  client.hang_up();
  server.pass(limits::parked_after_ms + limits::second_ms);

  auto leases = fill(server, server.address, spec_of("snake", "any", vast));
  EXPECT_THAT(leases.size(), testing::AllOf(testing::Ge(300), testing::Le(340)));
  EXPECT_EQ(server.start(server.connect(), {{"config", vast}})["limit"], "room_bytes");
  EXPECT_EQ(server.connect().resume(started)["limit"], "room_bytes");
  leases.clear();
  EXPECT_EQ(server.connect().resume(started)["type"], "resumed");
}

TEST_F(Crowding, ResumesThatComeTogetherAreEachHeldToTheShare) {
  const std::array runs{open_one(), open_one()};
  server.restart();
  const auto leases = fill(server, server.address, spec_of("2048", "any"));
  std::vector<Client*> back;
  for (const Json& run : runs) {
    back.push_back(&server.connect());
    back.back()->session->receive(
        Json{{"type", "resume"}, {"run", run["run"]}, {"resume", run["resume"]}}.dump());
  }
  server.catch_up();
  for (Client* client : back) EXPECT_EQ(client->heard().at(0)["limit"], "rooms");
  EXPECT_EQ(server.services().directory.size(), 0U);
}

TEST_F(Crowding, AnAddressCanHaveOnlySoManyRunsMirrored) {
  std::vector<Json> runs;
  while (runs.size() <= limits::mirrored_runs.share) {
    Client& client = server.connect();
    runs.push_back(server.start(client, {{"game", "2048"}}));
    client.hang_up();
  }
  server.pass(limits::parked_after_ms + limits::second_ms);
  const auto watch = [&](const Json& run) {
    return server.connect().say({{"type", "watch"}, {"run", run["run"]}}).at(0);
  };
  for (std::size_t i = 1; i < runs.size(); ++i) ASSERT_EQ(watch(runs[i])["type"], "watching");
  EXPECT_EQ(watch(runs[0])["limit"], "mirrored_runs");
  server.address = "192.0.2.2";
  EXPECT_EQ(watch(runs[0])["type"], "watching");
}

TEST_F(Crowding, WorkIsQueuedUnderTheAddressThatCausedIt) {
  server.address = "192.0.2.7";
  open_one("deniable");
  EXPECT_EQ(server.queries.last_address, "192.0.2.7");
  clients.back()->input({"hint"});
  EXPECT_EQ(server.solvers.last_address, "192.0.2.7");
  server.post("/verify", Json::object());
  EXPECT_EQ(server.simulations.last_address, "192.0.2.7");
  server.get("/runs/none/replay");
  EXPECT_EQ(server.bulk.last_address, "192.0.2.7");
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
