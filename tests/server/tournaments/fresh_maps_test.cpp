#include "tests/support/solving.hpp"
#include "tests/support/test_tournament.hpp"

namespace tickproof::test {
namespace {

Json on_a_fresh_map(Json changes = Json::object()) {
  changes["games"] = R"([{"game":"deniable","preset":"fresh-easy"}])"_json;
  return snake_hour(changes);
}

class FreshMaps : public testing::Test {
 protected:
  Json map_in(const TestTournament& contest, const Json& player) {
    Client& client = server.connect();
    const Json started = contest.start(client, player, "deniable");
    client.say({{"type", "quit"}});
    EXPECT_EQ(started["type"], "started") << started;
    return started["view"]["map"];
  }

  TestServer server;
};

TEST_F(FreshMaps, NothingShowsTheMapBeforeTheStart) {
  const TestTournament contest(server, on_a_fresh_map({{"starts_at", "2026-03-04T12:10:00Z"}}));
  const Json ada = contest.enter("Ada");
  const Json refusal = contest.start(server.connect(), ada, "deniable");
  EXPECT_EQ(refusal["code"], "not_running");
  std::string told = contest.made.dump() + refusal.dump();
  for (const char* route : {"", "/standings", "/entrants", "/export", "/csv", "/setup"}) {
    for (const Json& who : {ada, contest.organiser}) told += contest.get(route, who).response.body;
  }
  EXPECT_EQ(contest.made["games"][0]["generated"], true);
  EXPECT_EQ(contest.made["games"][0]["config"]["par"], nullptr);

  server.pass(10 * limits::minute_ms);
  const Json map = map_in(contest, ada);
  ASSERT_GE(map.size(), 3U);
  for (const std::string row : map) EXPECT_THAT(told, testing::Not(HasSubstr(row)));
}

TEST_F(FreshMaps, AllAttemptsOfAnEditionShareOneAndTheNextEditionHasAnother) {
  TestTournament contest(
      server, on_a_fresh_map({{"repeat", "daily"}, {"zone", "UTC"}, {"seeds", "fresh"}}));
  const Json ada = contest.enter("Ada");
  const Json map = map_in(contest, ada);
  EXPECT_EQ(map_in(contest, contest.enter("Bo")), map);
  server.restart();
  EXPECT_EQ(map_in(contest, ada), map);

  server.pass(limits::day_ms);
  contest.id = contest.get().body["next"];
  EXPECT_NE(map_in(contest, contest.enter("Cy")), map);
}

TEST_F(FreshMaps, RunsAreSealedWhicheverTheSeedsAndGetNoHints) {
  const TestTournament contest(server,
                               on_a_fresh_map({{"seeds", "fresh"}, {"visibility", "public"}}));
  Client& client = server.connect();
  const Json started = contest.start(client, contest.enter("Ada"), "deniable");
  EXPECT_EQ(client.input({"hint"}),
            R"([{"type":"frame","t":0,"ack":1,"events":[],"refused":[[1,"no_hints"]]}])"_json);
  EXPECT_EQ(server.connect().say({{"type", "watch"}, {"run", started["run"]}})[0]["code"],
            "sealed");
  EXPECT_EQ(solve_live(client, started)["rank"], 1);

  const std::string replay = "/runs/" + text_of(started["run"]) + "/replay";
  EXPECT_EQ(problem_in(server.get(replay)), "403 sealed");
  contest.order("/close");
  EXPECT_EQ(server.get(replay).body["config"]["map"], started["view"]["map"]);
  EXPECT_EQ(server.get("/leaderboards/deniable?preset=fresh-easy").body["size"], 0);
}

TEST_F(FreshMaps, AnOrganisersOwnMapSealsItsRunsToo) {
  const Json games = R"([{"game":"deniable","config":{"map":["@DX"]}},{"game":"reaction"}])"_json;
  const TestTournament contest(server, snake_hour({{"games", games}}));
  ASSERT_EQ(contest.made["seeds"], "fresh");
  Client& client = server.connect();
  const Json ended = solve_live(client, contest.start(client, contest.enter("Ada"), "deniable"));
  EXPECT_EQ(problem_in(server.get("/runs/" + text_of(ended["run"]) + "/replay")), "403 sealed");
}

TEST_F(FreshMaps, AnOrganisersOwnMapIsTheirsAloneUntilTheStart) {
  const TestTournament contest(
      server, snake_hour(R"({"games":[{"game":"deniable","config":{"map":["@DX"]}}],
      "visibility":"public","ends_at":null,"duration_seconds":60})"_json));
  EXPECT_THAT(contest.get("", contest.organiser).response.body, HasSubstr("@DX"));
  EXPECT_THAT(contest.get("", contest.enter("Ada")).response.body +
                  server.get("/tournaments").response.body,
              testing::Not(HasSubstr("@DX")));
  contest.order("/start");
  EXPECT_THAT(contest.get().response.body, HasSubstr("@DX"));
}

TEST_F(FreshMaps, AnOrganisersOwnMapMustHaveASolution) {
  const Json games = R"([{"game":"snake"},{"game":"deniable","config":{"map":["@D#X"]}}])"_json;
  const Answer answer =
      server.post("/tournaments", snake_hour({{"games", games}}), server.sign_up()["token"]);
  EXPECT_EQ(problem_in(answer), "422 bad_tournament");
  EXPECT_EQ(answer.body["field"], "games[1].config");
}

TEST_F(FreshMaps, TheAuditMakesTheMapAgainFromTheSecret) {
  const TestTournament contest(server, on_a_fresh_map({{"play", "submitted"}}));
  const Json ada = contest.enter("Ada");
  const Json request{{"game", "deniable"}, {"tournament", contest.id}};
  const Json ticket = server.take_ticket(ada, request);
  ASSERT_EQ(server.submit(ada, ticket, solution_to(ticket)).status, 201);
  contest.order("/close");
  EXPECT_EQ(contest.standings(), "1Ada" + ticket["config"]["par"].dump() + " ");

  Json file = contest.exported();
  EXPECT_EQ(audit_of(file), "valid");
  // A wall that no path comes near, so that the replay itself stays valid.
  file["runs"][0]["replay"]["config"]["map"].push_back("########");
  EXPECT_THAT(audit_of(file), testing::StartsWith("wrong_config"));
}

TEST_F(FreshMaps, TheDailyChallengePlaysOneAndNeverALevel) {
  server.services().tournament_creator.create_daily_challenge();
  std::vector<std::string> presets;
  for (std::size_t day = 0; day < catalogue().listings().size(); ++day) {
    const Json game = server.get("/tournaments/daily").body["games"][0];
    if (game["game"] == "deniable") presets.push_back(game["preset"]);
    server.pass(limits::day_ms);
  }
  EXPECT_THAT(presets,
              testing::AllOf(testing::Not(testing::IsEmpty()), testing::Each("fresh-medium")));
}

TEST_F(FreshMaps, OutsideATournamentTheyGiveNoTicket) {
  const Answer answer = server.post("/tickets", {{"game", "deniable"}, {"preset", "fresh-hard"}},
                                    server.sign_up()["token"]);
  EXPECT_EQ(problem_in(answer), "422 tournament_only");
  EXPECT_THAT(text_of(answer.body["detail"]), HasSubstr("ranks only in a tournament"));
}

TEST_F(FreshMaps, AnOrganisersOwnBadMapIsRefusedWithItsPlace) {
  const Json games = R"([{"game":"deniable","config":{"map":["@DX","..@"]}}])"_json;
  const Answer answer =
      server.post("/tournaments", snake_hour({{"games", games}}), server.sign_up()["token"]);
  EXPECT_EQ(answer.body["field"], "games[0].config");
  EXPECT_THAT(text_of(answer.body["detail"]), HasSubstr("row 2, column 3"));
}

}  // namespace
}  // namespace tickproof::test
