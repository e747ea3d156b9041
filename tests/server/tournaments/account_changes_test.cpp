#include "tests/support/test_tournament.hpp"

namespace tickproof::test {
namespace {

class Departures : public testing::Test {
 protected:
  void delete_account_of(const Json& player) {
    EXPECT_EQ(server.request("DELETE", "/api/v1/players/me", nullptr, player["token"]).status, 204);
  }

  static std::vector<Json> four_in(const TestTournament& cup) {
    return {cup.enter("Ada"), cup.enter("Bo"), cup.enter("Cy"), cup.enter("Di")};
  }

  /// The account of whoever leads.
  static Json leader_of(const TestTournament& cup, const std::vector<Json>& players) {
    const Json id = cup.get("/standings").body["entries"][0]["player"]["id"];
    return *std::ranges::find_if(players,
                                 [&](const Json& each) { return cup.me(each)["id"] == id; });
  }

  TestServer server;
};

TEST_F(Departures, AFinishedPodiumKeepsThePlaceAndTheRunsOfADeletedAccount) {
  const TestTournament contest(server, snake_hour(R"({"play":"submitted","visibility":"public",
      "seeds":"fresh","games":[{"game":"snake"}]})"_json));
  const Json winner = server.sign_up("Zebedee");
  contest.post("/join", nullptr, winner);
  const Json receipt = contest.submit(winner, 5);
  contest.submit(contest.enter("Bo"), 2);
  contest.order("/close");
  delete_account_of(winner);

  EXPECT_EQ(contest.standings(), "1Former player5 2Bo2 ");
  EXPECT_EQ(audit_of(contest.exported()), "valid");
  const Json owner = server.run(receipt)["player"];
  EXPECT_EQ(owner["deleted"], true);
  for (const Json& id : {owner["id"], winner["id"]}) {
    EXPECT_EQ(problem_in(server.get("/players/" + text_of(id))), "404 unknown_player");
  }
  EXPECT_EQ(server.get("/leaderboards/snake?kind=submitted").body["size"], 1);
  for (const char* trace : {"Zebedee", "zebedee"}) {
    EXPECT_THAT(server.database().contents(), testing::Not(HasSubstr(trace)));
  }

  server.clock.now += (limits::unranked_kept_days + 1) * limits::day_ms;
  server.restart();
  server.settle();
  EXPECT_EQ(contest.standings(), "1Former player5 2Bo2 ");
}

TEST_F(Departures, ABannedWinnerGainsNothingByDeletingTheAccount) {
  const TestTournament contest(server, snake_hour({{"play", "submitted"}}));
  const Json cheat = contest.enter("Cheat");
  contest.submit(cheat, 5);
  contest.order("/close");
  server.moderate("/players/" + text_of(cheat["id"]) + "/ban");
  delete_account_of(cheat);
  EXPECT_EQ(contest.standings(), "");
}

TEST_F(Departures, DeletingASharedDevicesAccountCostsThoseOnTheRosterNoRun) {
  const TestTournament contest(server,
                               snake_hour({{"play", "submitted"}, {"roster", {"Ada", "Bo"}}}));
  const Json device = contest.enter("Ada");
  contest.submit(device, 3);
  contest.post("/leave", nullptr, device);
  contest.post("/join", {{"name", "Bo"}}, device);
  contest.submit(device, 2);
  contest.ticket(device);
  delete_account_of(device);
  EXPECT_EQ(contest.standings(), "1Ada3 2Bo2 ");
  EXPECT_EQ(contest.order("/close").body["state"], "finished");
}

TEST_F(Departures, DeletingASharedDevicesAccountTakesOnlyTheNicknameThatItHolds) {
  const TestTournament contest(server, snake_hour({{"play", "submitted"}}));
  const Json device = contest.enter("Ada");
  contest.submit(device, 3);
  contest.post("/leave", nullptr, device);
  contest.post("/join", {{"name", "Bo"}}, device);
  contest.submit(device, 2);
  const Json own = server.sign_up("Cy");
  contest.post("/join", nullptr, own);
  contest.submit(own, 1);
  contest.post("/leave", nullptr, own);
  for (const Json& account : {device, own}) delete_account_of(account);
  EXPECT_EQ(contest.standings(), "1Ada3 2Former player1 ");
}

TEST_F(Departures, ABanHitsTheEntrantThatTheAccountHoldsAndNotTheLastOneAtItsDevice) {
  const TestTournament contest(server,
                               snake_hour({{"play", "submitted"}, {"roster", {"Ada", "Bo"}}}));
  const Json device = contest.enter("Ada");
  contest.submit(device, 3);
  const Json phone = server.sign_up();
  contest.post("/join", {{"rejoin", contest.me(device)["rejoin"]}}, phone);
  contest.post("/join", {{"name", "Bo"}}, device);
  contest.submit(device, 2);
  for (const auto& [account, left] : {std::pair(device, "1Ada3 "), {phone, "1Bo2 "}}) {
    server.moderate("/players/" + text_of(account["id"]) + "/ban");
    EXPECT_EQ(contest.standings(), left);
    server.moderate("/players/" + text_of(account["id"]) + "/unban");
    EXPECT_EQ(contest.standings(), "1Ada3 2Bo2 ");
  }
}

TEST_F(Departures, ABannedChampionLosesTheCupUntilTheBanIsLifted) {
  const TestTournament cup(server, duels("elimination"));
  const std::vector<Json> players = four_in(cup);
  for (const char* order : {"/start", "/advance", "/advance"}) cup.order(order);
  const Json champion = leader_of(cup, players);
  server.moderate("/players/" + text_of(champion["id"]) + "/ban");
  EXPECT_NE(leader_of(cup, players), champion);
  EXPECT_EQ(audit_of(cup.exported()), "valid");
  const Json code{{"rejoin", cup.me(champion)["rejoin"]}};
  EXPECT_EQ(problem_in(cup.post("/join", code, server.sign_up())), "403 banned");
  server.moderate("/players/" + text_of(champion["id"]) + "/unban");
  EXPECT_EQ(leader_of(cup, players), champion);
}

TEST_F(Departures, AReleaseDropsTheSetupOfWhoeverHadTheName) {
  const TestTournament cup(server, duels("elimination", {{"roster", {"Ada", "Bo"}}}));
  const Json impostor = cup.enter("Ada");
  cup.order("/start");
  cup.hand_in(impostor, 4);
  cup.order_on(cup.me(impostor), "release");
  EXPECT_TRUE(cup.me(cup.enter("Ada"))["setup"].is_null());
}

TEST_F(Departures, AFinalistWhoDeletesTheAccountOrIsBannedForfeits) {
  const Json roster{{"roster", {"Ada", "Bo", "Cy", "Di"}}};
  for (const auto& [options, is_ban] :
       {std::pair(Json::object(), false), {roster, false}, {Json::object(), true}}) {
    const TestTournament cup(server, duels("elimination", options));
    const std::vector<Json> players = four_in(cup);
    cup.order("/start");
    cup.order("/advance");
    const Json finalist = leader_of(cup, players);
    const Json id = cup.me(finalist)["id"];
    if (is_ban) {
      server.moderate("/players/" + text_of(finalist["id"]) + "/ban");
    } else {
      delete_account_of(finalist);
    }
    cup.order("/advance");
    const Json last = cup.get("/rounds?round=2").body["rounds"][0]["pairings"][0];
    EXPECT_EQ(last["decided_by"], "forfeit");
    EXPECT_NE(last["players"][last["winner"].get<std::size_t>()]["id"], id);
    EXPECT_EQ(audit_of(cup.exported()), "valid");
  }
}

TEST_F(Departures, AnAccountThatIsDeletedBeforeTheStartIsNotDrawn) {
  const TestTournament cup(server, duels("round_robin"));
  delete_account_of(four_in(cup).front());
  EXPECT_EQ(cup.order("/start").body["size"], 3);
  EXPECT_THAT(cup.get("/rounds").response.body, testing::Not(HasSubstr("Former player")));
}

TEST_F(Departures, LiftingABanBringsADuellistBackWithinTheRound) {
  const TestTournament cup(server, duels("round_robin"));
  const Json ada = four_in(cup).front();
  cup.order("/start");
  for (const char* deed : {"/ban", "/unban"})
    server.moderate("/players/" + text_of(ada["id"]) + deed);
  EXPECT_EQ(cup.me(ada)["status"], "in");
}

TEST_F(Departures, ABracketEndsOnceOnePlayerOrNoneIsLeft) {
  for (const char* format : {"swiss", "round_robin", "elimination"}) {
    const TestTournament cup(server, duels(format));
    const std::vector<Json> players = four_in(cup);
    cup.order("/start");
    for (std::size_t i = 1; i < players.size(); ++i) cup.order_on(players[i], "remove");
    EXPECT_EQ(cup.state(), "finished") << format;
    EXPECT_THAT(cup.standings(), testing::StartsWith("1Ada"));
    EXPECT_EQ(audit_of(cup.exported()), "valid");
  }
  // That can be undone until the round is played.
  const TestTournament swiss(server, duels("swiss"));
  const std::vector<Json> players = four_in(swiss);
  swiss.order("/start");
  for (const Json& player : players) swiss.order_on(player, "disqualify");
  EXPECT_EQ(swiss.state(), "running");
  EXPECT_EQ(swiss.order("/advance").body["state"], "finished");
}

}  // namespace
}  // namespace tickproof::test
