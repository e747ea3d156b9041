#include "tests/support/test_tournament.hpp"

namespace tickproof::test {
namespace {

class Entry : public testing::Test {
 protected:
  Answer join(const TestTournament& contest, const Json& body) {
    return contest.post("/join", body, server.sign_up());
  }

  TestServer server;
};

TEST_F(Entry, ANicknameNeedBeUniqueOnlyWithinItsTournament) {
  server.sign_up("Ada");
  const TestTournament first(server, snake_hour());
  const TestTournament second(server, snake_hour());
  const Json ada = first.enter("Ada");
  second.enter("Ada");
  EXPECT_EQ(problem_in(join(first, {{"name", " ａDA"}})), "409 name_taken");
  EXPECT_EQ(problem_in(join(first, {{"name", ""}})), "422 bad_name");
  EXPECT_EQ(first.post("/join", {{"name", "Other"}}, ada).body["me"]["name"], "Ada");
  EXPECT_EQ(first.get().body["size"], 1);
  EXPECT_EQ(first.me(ada)["id"], ada["id"]);
}

TEST_F(Entry, WithNoNicknameTheAccountsNameServesIfItIsFree) {
  const TestTournament contest(server, snake_hour());
  contest.enter("Bo");
  EXPECT_EQ(contest.post("/join", nullptr, server.sign_up("Ada")).body["me"]["name"], "Ada");
  EXPECT_THAT(text_of(contest.post("/join", nullptr, server.sign_up("Bo")).body["me"]["name"]),
              HasSubstr(" "));
}

TEST_F(Entry, GeneratedNamesCannotBeChosen) {
  const TestTournament contest(server, snake_hour({{"names", "generated"}}));
  EXPECT_THAT(text_of(contest.me(contest.enter("Rude"))["name"]),
              testing::MatchesRegex("[A-Z][a-z]+ [A-Z][a-z]+"));
}

TEST_F(Entry, ARosterAdmitsEachOfItsNamesOnce) {
  const TestTournament contest(server, snake_hour({{"roster", {"Ada\tLovelace\r", "", "Bo"}}}));
  EXPECT_EQ(contest.made["size"], 2);
  EXPECT_EQ(contest.me(contest.enter("ada lovelace"))["name"], "Ada Lovelace");
  EXPECT_EQ(problem_in(join(contest, {{"name", "Ada Lovelace"}})), "409 name_taken");
  EXPECT_EQ(problem_in(join(contest, {{"name", "Cy"}})), "403 not_on_roster");
  EXPECT_EQ(problem_in(contest.order("/entrants", {{"names", {"Cy", "bo"}}})), "409 name_taken");
  EXPECT_EQ(contest.order("/entrants", {{"names", {"Cy"}}}).body["size"], 3);
  contest.enter("Cy");
}

TEST_F(Entry, ReleasingANameShutsOutWhoeverTookIt) {
  const TestTournament contest(server, snake_hour({{"roster", {"Ada"}}}));
  const Json impostor = contest.enter("Ada");
  const Json taken = contest.me(impostor);
  contest.order_on(taken, "release");
  EXPECT_EQ(contest.me(impostor), nullptr);
  EXPECT_EQ(problem_in(contest.post("/join", {{"rejoin", taken["rejoin"]}}, impostor)),
            "403 wrong_code");
  contest.enter("Ada");
}

TEST_F(Entry, TheLockTheCapAndTheBanOnBotsKeepPeopleOut) {
  const TestTournament contest(server, snake_hour({{"cap", 1}, {"bots", false}}));
  const Json bot = server.post("/players", {{"bot", true}}).body;
  EXPECT_EQ(problem_in(contest.post("/join", nullptr, bot)), "403 no_bots");
  const Json ada = contest.enter("Ada");
  EXPECT_EQ(problem_in(join(contest, nullptr)), "409 tournament_full");
  contest.order_on(ada, "remove");
  server.request("PATCH", "/api/v1/tournaments/" + contest.id, {{"locked", true}},
                 contest.organiser["token"]);
  EXPECT_EQ(problem_in(join(contest, nullptr)), "409 entry_closed");
  server.request("PATCH", "/api/v1/tournaments/" + contest.id, {{"locked", false}}, admin_token);
  EXPECT_NE(contest.post("/join", {{"name", "Ada"}}, ada).body["me"]["id"], ada["id"]);
}

TEST_F(Entry, ARejoinCodeMovesTheEntrantWithItsRunsAndGivesNoFreshAttempts) {
  const TestTournament contest(server, snake_hour({{"attempts", 1}}));
  const Json laptop = contest.enter("Ada");
  const Json ended = contest.play(laptop, 5000);
  const Json phone = server.sign_up();
  const Json moved =
      contest.post("/join", {{"rejoin", contest.me(laptop)["rejoin"]}}, phone).body["me"];
  EXPECT_EQ(moved["id"], laptop["id"]);
  EXPECT_EQ(moved["rank"], 1);
  EXPECT_EQ(contest.start(server.connect(), phone)["code"], "no_attempts");
  EXPECT_EQ(contest.start(server.connect(), laptop)["code"], "not_entered");
  EXPECT_EQ(server.post("/playback", {{"run", ended["run"]}}, phone["token"]).status, 200);
}

TEST_F(Entry, TwoCanTakeTurnsAtOneComputer) {
  const TestTournament contest(server, snake_hour());
  const Json computer = contest.enter("Ada");
  contest.play(computer, 1000);
  const Json ada = contest.me(computer);
  contest.post("/leave", nullptr, computer);
  EXPECT_EQ(contest.post("/join", {{"name", "Bo"}}, computer).body["me"]["attempts_left"][0], 3);
  EXPECT_EQ(contest.post("/join", {{"rejoin", ada["rejoin"]}}, computer).body["me"], ada);
  EXPECT_EQ(contest.get().body["size"], 2);
}

TEST_F(Entry, LeavingIsNoWayToMoreAttemptsInAPublicTournament) {
  const TestTournament contest(server, snake_hour({{"visibility", "public"}}));
  const Json ada = contest.enter("Ada");
  contest.play(ada, 1000);
  EXPECT_EQ(problem_in(contest.post("/leave", nullptr, ada)), "409 wrong_state");
}

TEST_F(Entry, LeavingBeforePlayingFreesTheName) {
  const TestTournament contest(server, snake_hour());
  EXPECT_EQ(contest.post("/leave", nullptr, contest.enter("Ada")).body["size"], 0);
  contest.enter("Ada");
}

TEST_F(Entry, OnlyTheOwnerAndTheOrganiserSeeARejoinCode) {
  const TestTournament contest(server, snake_hour());
  const Json ada = contest.enter("Ada");
  const Json bo = contest.enter("Bo");
  const std::string code = contest.me(ada)["rejoin"];
  contest.play(ada, 1000);
  contest.order("/close");
  for (const std::string& route : std::vector<std::string>{
           "", "/entrants", "/entrants/" + text_of(ada["id"]), "/standings", "/csv", "/export"}) {
    EXPECT_THAT(contest.get(route, bo).response.body, testing::Not(HasSubstr(code))) << route;
  }
  EXPECT_THAT(contest.get("/entrants", contest.organiser).response.body, HasSubstr(code));
}

TEST_F(Entry, TheRecoveryKeyMakesAnotherAccountAnOrganiserUntilItIsReplaced) {
  const TestTournament contest(server, snake_hour());
  const Json key{{"key", contest.made["recovery_key"]}};
  const Json phone = server.sign_up();
  EXPECT_EQ(problem_in(contest.post("/recover", {{"key", ""}}, phone)), "403 wrong_code");
  EXPECT_EQ(contest.post("/recover", key, phone).body["organiser"], true);
  EXPECT_NE(contest.post("/recovery-key", nullptr, phone).body["recovery_key"], key["key"]);
  EXPECT_EQ(problem_in(contest.post("/recover", key, server.sign_up())), "403 wrong_code");
  EXPECT_FALSE(contest.get("", contest.organiser).body.contains("recovery_key"));
}

TEST_F(Entry, OnlyTheOrganiserOrTheAdminCanChangeAnything) {
  const TestTournament contest(server, snake_hour());
  const Json ada = contest.enter("Ada");
  const Json rival_organiser = TestTournament(server, snake_hour()).organiser;
  const std::string base = "/api/v1/tournaments/" + contest.id;
  std::vector<std::pair<std::string, std::string>> routes{{"PATCH", base}, {"DELETE", base}};
  for (const char* route : {"/start", "/extend", "/advance", "/close", "/cancel", "/recovery-key",
                            "/entrants", "/runs/r/void", "/runs/r/restore"}) {
    routes.emplace_back("POST", base + route);
  }
  for (const char* deed :
       {"/rename", "/remove", "/release", "/disqualify", "/reinstate", "/grant"}) {
    routes.emplace_back("POST", base + "/entrants/" + text_of(ada["id"]) + deed);
  }
  const Json before = contest.get("", ada).body;
  for (const auto& [method, target] : routes) {
    EXPECT_EQ(server.request(method, target).status, 401) << target;
    EXPECT_EQ(server.request(method, target, nullptr, "guess").status, 401) << target;
    for (const Json& player : {ada, rival_organiser}) {
      EXPECT_EQ(problem_in(server.request(method, target, nullptr, player["token"])),
                "403 not_organiser");
    }
  }
  EXPECT_EQ(contest.get("", ada).body, before);
  EXPECT_EQ(
      server.post("/tournaments/" + contest.id + "/close", nullptr, admin_token).body["state"],
      "finished");
}

TEST(EntryRate, ThreeHundredBehindOneAddressJoinByCodeAndStartAtOnce) {
  TestServer server(catalogue(), true);
  TestTournament contest(server, snake_hour());
  contest.id = contest.made["code"];
  for (int i = 0; i < 300; ++i) {
    ASSERT_EQ(contest.start(server.connect(), contest.enter(std::to_string(i)))["type"], "started");
  }
}

}  // namespace
}  // namespace tickproof::test
