#include "tests/support/test_tournament.hpp"

namespace tickproof::test {
namespace {

Json over(const std::vector<std::string>& games, Json changes = Json::object()) {
  for (const std::string& game : games) changes["games"].push_back({{"game", game}});
  return snake_hour(changes);
}

class ManyGames : public testing::Test {
 protected:
  /// Five tries, each so long after its green.
  void react(const Json& player, Millis ms) {
    Client& client = server.connect();
    contest.start(client, player, "reaction");
    for (int i = 0; i < 5; ++i) {
      client.input({"click"});
      while (client.packets.empty()) server.pass(50);
      const Millis green = client.heard()[0]["t"];
      server.pass(ms);
      client.input({"click"}, green + ms);
    }
  }

  /// The whole sentence, rightly, at that pace.
  void type(const Json& player, int wpm) {
    Client& client = server.connect();
    const std::string sentence = contest.start(client, player, "typing")["view"]["sentence"];
    for (const char character : sentence) client.input({"char", character});
    server.pass(std::ssize(sentence) * 12'000 / wpm);
    client.input({"enter"});
  }

  TestServer server;
  TestTournament contest{server, over({"reaction", "typing", "whack", "pong", "memory"})};
  const Json ada = contest.enter("Ada");
  const Json bo = contest.enter("Bo");
  const Json cy = contest.enter("Cy");
};

TEST_F(ManyGames, EachGameRanksInItsOwnOrderAndThePlacesAddUp) {
  react(ada, 320);
  react(bo, 210);
  react(cy, 400);
  react(cy, 250);  // Bo 100, Cy 80, Ada 60
  type(ada, 80);
  type(bo, 40);
  type(cy, 60);  // Ada 100, Cy 80, Bo 60
  contest.play(ada, 10'000, "whack");
  contest.play(bo, 5000, "whack");
  contest.play(cy, 30'000, "whack");  // Cy 100, Ada 80, Bo 60

  // Stopping early gives the fewest moves, and a lead, but neither ranks.
  contest.play(ada, never, "memory");
  contest.play(bo, 3000, "memory");  // Ada 100
  contest.play(cy, 20'000, "pong");
  contest.play(bo, never, "pong");  // Bo 100

  EXPECT_EQ(contest.standings(), "1Ada340 2Bo320 3Cy260 ");
  EXPECT_THAT(contest.get("/csv").response.body, HasSubstr(",1,80.0,1,"));
  contest.order("/close");
  EXPECT_EQ(contest.state(), "finished");
  EXPECT_EQ(audit_of(contest.exported()), "valid");
}

TEST(GamesWithSecrets, TakeNeitherSharedSeedsNorTickets) {
  TestServer server;
  const Json player = server.sign_up();
  for (const std::string game : {"reaction", "whack", "memory", "simon"}) {
    const auto refusal = [&](const Json& changes) {
      return server.post("/tournaments", over({"2048", game}, changes), player["token"]).body;
    };
    EXPECT_EQ(refusal({{"seeds", "shared"}})["field"], "seeds") << game;
    EXPECT_EQ(refusal({{"play", "submitted"}})["field"], "play") << game;
    EXPECT_EQ(TestTournament(server, over({game})).made["seeds"], "fresh");
    EXPECT_GE(server.post("/tickets", {{"game", game}}, player["token"]).status, 400);
  }
  Json others = over({"2048", "pong", "flappy", "breakout", "typing"});
  others["roster"] = {"Ada", "Bo"};
  EXPECT_EQ(TestTournament(server, others).made["seeds"], "shared");
}

}  // namespace
}  // namespace tickproof::test
