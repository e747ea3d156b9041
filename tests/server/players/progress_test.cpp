#include "tests/support/solving.hpp"

namespace tickproof::test {
namespace {

class LevelMap : public testing::Test {
 protected:
  Json levels_of(const Json& player) {
    return server.get("/players/" + text_of(player["id"]) + "/levels/deniable").body["levels"];
  }

  /// The first six: `x` solved, `o` open, `-` locked.
  std::string marks(const Json& player) {
    std::string all;
    for (const Json& level : levels_of(player)) {
      const char unsolved = level["open"] == true ? 'o' : '-';
      all += level["solved"] == true && level["open"] == true ? 'x' : unsolved;
    }
    return all.substr(0, 6);
  }

  Json solve(std::size_t level, const std::vector<std::string>& first = {},
             Json start = Json::object()) {
    Client& client = server.connect();
    start.update({{"game", "deniable"},
                  {"preset", listing("deniable").presets[level].id},
                  {"token", ada["token"]}});
    return solve_live(client, server.start(client, start), first);
  }

  TestServer server;
  const Json ada = server.sign_up("Ada");
};

TEST_F(LevelMap, ThreeUnsolvedLevelsAreOpenForEachAccountAndAcrossARestart) {
  EXPECT_EQ(marks(ada), "ooo---");
  solve(1);
  EXPECT_EQ(marks(ada), "oxoo--");
  solve(5);
  server.restart();
  EXPECT_EQ(marks(ada), "oxoo-x");
  EXPECT_EQ(marks(server.sign_up("Bo")), "ooo---");
}

TEST_F(LevelMap, KeepsTheFewestMovesAndTheRankedBestApart) {
  const Json detour = solve(0, {"right", "left"});
  EXPECT_EQ(levels_of(ada)[0]["score"], 12);
  solve(0, {"hint"});
  solve(0, {"right", "left", "right", "left"});
  const Json level = levels_of(ada)[0];
  EXPECT_EQ(level["score"], 10);
  EXPECT_EQ(level["best"]["score"], 12);
  EXPECT_EQ(level["best"]["run"], detour["run"]);
}

TEST_F(LevelMap, AHintedSolutionOpensTheNextLevelAndIsOnNoBoard) {
  EXPECT_EQ(solve(0, {"hint"})["ranked"], Json({false}));
  EXPECT_EQ(marks(ada), "xooo--");
  EXPECT_EQ(levels_of(ada)[0]["best"], nullptr);
}

TEST_F(LevelMap, ASubmittedSolutionCounts) {
  const Json ticket = server.take_ticket(ada, {{"game", "deniable"}});
  ASSERT_EQ(server.submit(ada, ticket, solution_to(ticket)).status, 201);
  EXPECT_EQ(marks(ada), "xooo--");
}

TEST_F(LevelMap, GivingUpOrSolvingAnotherMapUnderItsNameDoesNot) {
  EXPECT_EQ(solve(0, {}, {{"config", {{"map", Json::array({"@DX"})}}}})["reason"], "finished");
  Client& client = server.connect();
  server.start(client, {{"game", "deniable"}, {"token", ada["token"]}});
  client.input({"right"});
  EXPECT_EQ(only(client.say({{"type", "quit"}}), "ended")["ranked"], Json({false}));
  EXPECT_EQ(marks(ada), "ooo---");
}

TEST_F(LevelMap, ALevelWhoseMapHasChangedStaysSolvedWithNoScore) {
  solve(0);
  Descriptor edited = *listing("deniable").game;
  Json file = Json::parse(edited.json);
  file["presets"][0]["config"] = {{"map", Json::array({"@DX"})}, {"par", 2}};
  const std::string text = file.dump();
  edited.json = text;
  const Catalogue games = value_of(Catalogue::load({&edited}));
  server.restart(games);
  EXPECT_EQ(marks(ada), "xooo--");
  EXPECT_EQ(levels_of(ada)[0]["score"], nullptr);
  server.restart();
}

TEST_F(LevelMap, GoesWithItsAccount) {
  solve(0);
  const std::string route = "/players/" + text_of(ada["id"]) + "/levels/";
  EXPECT_EQ(server.get(route + "snake").body["levels"], Json::array());
  EXPECT_EQ(problem_in(server.get(route + "chess")), "404 unknown_game");
  ASSERT_EQ(server.request("DELETE", "/api/v1/players/me", nullptr, ada["token"]).status, 204);
  EXPECT_EQ(problem_in(server.get(route + "deniable")), "404 unknown_player");
}

}  // namespace
}  // namespace tickproof::test
