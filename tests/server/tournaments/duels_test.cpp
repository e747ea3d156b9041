#include "replays/verifier.hpp"
#include "tests/support/test_tournament.hpp"

namespace tickproof::test {
namespace {

class HeadToHead : public testing::Test {
 protected:
  Answer put(const Json& player, int round, const Json& setup) {
    return server.request("PUT", "/api/v1/tournaments/" + contest.id + "/setup",
                          {{"round", round}, {"setup", setup}}, player["token"]);
  }

  [[nodiscard]] Json round(int number) const {
    return contest.get("/rounds?round=" + std::to_string(number)).body["rounds"].at(0);
  }

  /// Hires, swaps and calls, and gives the last message.
  static Json prepare(Client& client) {
    client.input({"hire", 1});
    client.input({"swap", 0, 0, 1, 0});
    return client.input({"call", 2}).back();
  }

  TestServer server;
  TestTournament contest{server, duels("round_robin")};
  const std::array<Json, 4> players{contest.enter("Ada"), contest.enter("Bo"), contest.enter("Cy"),
                                    contest.enter("Di")};
  const Json& ada = players[0];
};

TEST_F(HeadToHead, TheStartMakesTheDrawAndClosesEntry) {
  EXPECT_EQ(problem_in(contest.hand_in(ada, 0)), "409 not_running");
  contest.order_on(contest.enter("Ed"), "disqualify");
  const Json started = contest.order("/start").body;
  EXPECT_EQ(started["rounds"], 3);
  EXPECT_EQ(started["deadline"], "2026-03-04T12:03:00.000Z");
  EXPECT_EQ(round(1)["pairings"].size(), 2U);
  EXPECT_EQ(contest.get("/rounds").body["rounds"].size(), 1U);
  EXPECT_EQ(problem_in(contest.post("/join", nullptr, server.sign_up())), "409 entry_closed");
}

TEST_F(HeadToHead, ItTakesTwoToStart) {
  const TestTournament lonely(server,
                              duels("elimination", {{"starts_at", "2026-03-04T12:01:00Z"}}));
  lonely.enter("Ada");
  EXPECT_EQ(problem_in(lonely.order("/start")), "409 too_few");
  server.pass(limits::minute_ms);
  EXPECT_EQ(lonely.state(), "cancelled");
  EXPECT_EQ(audit_of(lonely.exported()), "valid");
}

TEST_F(HeadToHead, ASidePreparedInARunIsSealedAndFightsFromTheCrateThatWasShown) {
  contest.order("/start");
  Client& client = server.connect();
  const Json started = contest.start(client, ada, "blackpowder");
  EXPECT_EQ(started["view"]["preparing"], true);
  EXPECT_EQ(started["view"], contest.get("/setup", players[1]).body["view"]);
  const Json ended = prepare(client);
  const Json setup{
      {"gunhands", {started["view"]["offer"][1]}}, {"swaps", {{0, 0, 1, 0}}}, {"range", "close"}};
  EXPECT_EQ(ended["setup"], setup);
  EXPECT_FALSE(ended.contains("seed"));
  EXPECT_EQ(contest.me(ada)["setup"], setup);
  server.catch_up();
  EXPECT_EQ(server.get("/runs/" + text_of(ended["run"])).status, 404);
  for (const char* route : {"", "/entrants", "/rounds", "/standings", "/duels/1-1", "/duels/1-2"}) {
    EXPECT_THAT(contest.get(route, contest.organiser).response.body,
                testing::Not(HasSubstr("[[0,0,1,0]]")));
  }

  contest.order("/advance");
  const Json played = round(1);
  for (const Json& pairing : played["pairings"]) {
    const Json duel = contest.get("/duels/" + text_of(pairing["duel"])).body;
    EXPECT_EQ(duel["winner"], pairing["winner"]);
    EXPECT_TRUE(verify(catalogue(), duel["replay"].dump()));
    for (const std::size_t side : {0U, 1U}) {
      const bool is_ada = pairing["players"][side]["name"] == "Ada";
      EXPECT_EQ(duel["replay"]["setup"]["duel"][side] == setup, is_ada);
      EXPECT_TRUE(is_ada || duel["detail"]["crates"][side] == started["view"]["crate"]);
    }
  }
}

TEST_F(HeadToHead, QuittingOrFinishingLateLeavesTheEarlierSetup) {
  contest.order("/start");
  const Json earlier = contest.hand_in(ada, 0).body["me"]["setup"];
  Client& client = server.connect();
  contest.start(client, ada, "blackpowder");
  EXPECT_EQ(only(client.say({{"type", "quit"}}), "ended").at("setup"), nullptr);
  EXPECT_EQ(contest.me(ada)["setup"], earlier);

  contest.start(client, ada, "blackpowder");
  server.pass(3 * limits::minute_ms);
  EXPECT_EQ(prepare(client)["code"], "round_over");
  EXPECT_EQ(contest.me(ada)["setup"], nullptr);
}

TEST_F(HeadToHead, ASetupThatCouldNotHaveBeenPreparedIsRefused) {
  contest.order("/start");
  const Json offer = contest.get("/setup", ada).body["view"]["offer"];
  const Json setup = contest.hand_in(ada, 0).body["me"]["setup"];
  const auto with = [&](const Json& changes) {
    Json changed = setup;
    changed.update(changes);
    return problem_in(put(ada, 1, changed));
  };
  EXPECT_EQ(with({{"crate", std::string(64, '0')}}), "422 bad_setup");
  EXPECT_EQ(with({{"gunhands", offer}}), "422 bad_setup");
  for (const Json& gunhand : contest.made["games"][0]["config"]["gunhands"]) {
    if (std::ranges::count(offer, gunhand["id"]) > 0) continue;
    EXPECT_EQ(with({{"gunhands", {gunhand["id"]}}}), "422 bad_setup");
  }
  EXPECT_EQ(problem_in(put(ada, 1, 7)), "422 bad_setup");
  EXPECT_EQ(problem_in(put(ada, 2, setup)), "409 not_paired");
  EXPECT_EQ(problem_in(put(server.sign_up(), 1, setup)), "403 not_entered");
}

TEST_F(HeadToHead, ARoundIsPlayedWhenAllAreInOrAtItsDeadlineAndOnlyOnceAfterDowntime) {
  const auto played = [&] { return contest.get().body["rounds_played"]; };
  contest.order("/start");
  for (int i = 0; const Json& player : players) {
    EXPECT_EQ(played(), 0);
    contest.hand_in(player, i++);
  }
  EXPECT_EQ(played(), 1);
  EXPECT_EQ(problem_in(contest.order("/advance", {{"round", 1}})), "409 round_over");

  const Json first = round(1);
  server.clock.now += limits::day_ms;
  server.restart();
  EXPECT_EQ(played(), 2);
  EXPECT_EQ(round(1), first);
  contest.order("/extend", {{"seconds", 60}});
  server.pass((4 * limits::minute_ms) - 1);
  EXPECT_EQ(contest.state(), "running");
  server.pass(1);
  EXPECT_EQ(contest.state(), "finished");
  EXPECT_EQ(audit_of(contest.exported()), "valid");
}

TEST_F(HeadToHead, ADisqualifiedPlayerForfeitsAndCanComeBackOnlyWithinThatRound) {
  contest.order("/start");
  const Json rival = *std::ranges::find(players, contest.me(ada)["rival"]["id"],
                                        [](const Json& each) { return each["id"]; });
  contest.order_on(ada, "disqualify");
  EXPECT_EQ(contest.order_on(ada, "reinstate").body["status"], "in");
  contest.order_on(ada, "disqualify");
  EXPECT_EQ(problem_in(contest.hand_in(rival, 0)), "409 not_paired");
  contest.order("/advance");
  EXPECT_EQ(problem_in(contest.order_on(ada, "reinstate")), "409 wrong_state");
  const Json bouts = round(1)["pairings"];
  const auto forfeit =
      std::ranges::find(bouts, "forfeit", [](const Json& bout) { return bout["decided_by"]; });
  ASSERT_NE(forfeit, bouts.end());
  EXPECT_EQ((*forfeit)["players"][(*forfeit)["winner"].get<std::size_t>()]["id"], rival["id"]);
  contest.order_on(rival, "remove");
  contest.order("/advance");
  contest.order("/close");
  EXPECT_EQ(audit_of(contest.exported()), "valid");
}

TEST_F(HeadToHead, ClosingEarlyDropsTheOpenRoundAndItsSetups) {
  contest.order("/start");
  contest.order("/advance");
  contest.hand_in(ada, 0);
  contest.order("/close");
  const Json file = contest.exported();
  EXPECT_EQ(file["rounds"], contest.get("/rounds").body["rounds"]);
  EXPECT_EQ(file["rounds"].size(), 1U);
  EXPECT_EQ(file["entrants"][0]["setups"].size(), 0U);
  EXPECT_EQ(audit_of(file), "valid");
  for (const char* duel : {"2-1", "1-3", "0-0", "1", "-", "x-y"}) {
    EXPECT_EQ(problem_in(contest.get(std::string("/duels/") + duel)), "404 unknown_run") << duel;
  }
}

}  // namespace
}  // namespace tickproof::test
