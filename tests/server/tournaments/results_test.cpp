#include "sim/core/random.hpp"
#include "tests/support/test_tournament.hpp"

namespace tickproof::test {
namespace {

using testing::StartsWith;

class Results : public testing::Test {
 protected:
  TestServer server;
  TestTournament contest{server, snake_hour({{"play", "submitted"}})};
  const Json ada = contest.enter("Ada");
  const Json bo = contest.enter("Bo");
};

TEST_F(Results, VoidingAndDisqualifyingAreRecomputationsThatCanBeUndoneAfterTheEnd) {
  contest.submit(ada, 2);
  const std::string best = "/runs/" + text_of(contest.submit(ada, 5)["run"]);
  contest.submit(bo, 3);
  contest.order("/close");
  contest.order(best + "/void", {{"reason", "a friend played it"}});
  EXPECT_EQ(contest.standings(), "1Bo3 2Ada2 ");
  EXPECT_EQ(contest.exported()["runs"][1]["voided"],
            R"({"by":"organiser","reason":"a friend played it"})"_json);
  contest.order_on(bo, "disqualify");
  EXPECT_EQ(contest.standings(), "1Ada2 ");
  EXPECT_EQ(audit_of(contest.exported()), "valid");
  contest.order(best + "/restore");
  contest.order_on(bo, "reinstate");
  EXPECT_EQ(contest.standings(), "1Ada5 2Bo3 ");
}

TEST_F(Results, AnOrganiserCannotVoidAnotherTournamentsRun) {
  const std::string run = contest.submit(ada, 2)["run"];
  EXPECT_EQ(problem_in(TestTournament(server, snake_hour()).order("/runs/" + run + "/void")),
            "404 unknown_run");
}

TEST_F(Results, AGrantIsOneMoreAttemptAndADisqualifiedPlayerHasNone) {
  for (int i = 0; i < 3; ++i) contest.ticket(ada);
  EXPECT_EQ(problem_in(contest.order_on(ada, "grant", {{"game", 1}})), "400 bad_request");
  contest.order_on(ada, "grant");
  EXPECT_EQ(contest.submit(ada, 1)["attempt"], 4);
  EXPECT_EQ(problem_in(contest.ticket(ada)), "409 no_attempts");
  contest.order_on(bo, "disqualify");
  EXPECT_EQ(problem_in(contest.ticket(bo)), "403 disqualified");
}

TEST_F(Results, AModeratorReachesTournamentsAndADeletedAccountLeavesNoName) {
  const std::string run = contest.submit(ada, 5)["run"];
  contest.submit(bo, 3);
  server.moderate("/runs/" + run + "/void");
  EXPECT_EQ(contest.standings(), "1Bo3 ");
  server.moderate("/runs/" + run + "/restore");
  server.moderate("/players/" + text_of(bo["id"]) + "/ban");
  EXPECT_EQ(contest.standings(), "1Ada5 ");

  const Json rude = server.sign_up("Rude");
  contest.post("/join", nullptr, rude);
  server.moderate("/players/" + text_of(rude["id"]) + "/rename", {{"name", "Polite"}});
  EXPECT_EQ(contest.me(rude)["name"], "Polite");

  contest.order("/close");
  server.request("DELETE", "/api/v1/players/me", nullptr, ada["token"]);
  EXPECT_THAT(contest.exported().dump(), testing::Not(HasSubstr("Ada")));
  EXPECT_EQ(audit_of(contest.exported()), "valid");
}

TEST_F(Results, TheCsvHasEverybodyAndNoFormula) {
  contest.order_on(bo, "rename", {{"name", "=1+1"}});
  const std::string run = contest.submit(bo, 3)["run"];
  EXPECT_EQ(contest.get("/csv").response.body,
            "\xEF\xBB\xBFrank,name,player,bot,status,score,\"snake classic place\",\"snake classic "
            "score\","
            "\"snake classic attempts\",\"snake classic run\"\r\n"
            "1,\"'=1+1\"," +
                text_of(bo["id"]) + ",false,in,3,1,3,1," + run +
                "\r\n"
                ",\"Ada\"," +
                text_of(ada["id"]) + ",false,in,,,,0,\r\n");
}

TEST_F(Results, EveryPageAndEveryWindowAroundAPlayerIsPartOfOneOrder) {
  std::vector<Json> players;
  for (int i = 0; i < 9; ++i)
    contest.submit(players.emplace_back(contest.enter(std::to_string(i))), i % 2);
  const Json all = contest.get("/standings").body["entries"];
  Json walked = Json::array();
  for (Json cursor = ""; !cursor.is_null();) {
    const Json page = contest.get("/standings?limit=4&cursor=" + text_of(cursor)).body;
    walked.insert(walked.end(), page["entries"].begin(), page["entries"].end());
    cursor = page["next"];
  }
  EXPECT_EQ(walked, all);
  for (std::ptrdiff_t i = 0; const Json& entry : all) {
    const auto first = all.begin() + std::clamp<std::ptrdiff_t>(i++ - 1, 0, 6);
    EXPECT_EQ(
        contest.get("/standings?limit=3&around=" + text_of(entry["player"]["id"])).body["entries"],
        Json(first, first + 3));
  }
}

TEST_F(Results, AfterRandomDeedsWhatIsKeptInMemoryEqualsWhatARestartReads) {
  Random random(Seed::from_text("deeds"), 0);
  std::vector<Json> players{ada, bo};
  std::vector<std::string> runs{contest.submit(ada, 1)["run"]};
  const auto all_of_it = [&] {
    return contest.get("/standings").body.dump() +
           contest.get("/entrants", contest.organiser).body.dump();
  };
  for (int step = 1; step <= 200; ++step) {
    const Json player = players[random.below(static_cast<std::uint32_t>(players.size()))];
    const std::string run = "/runs/" + runs[random.below(static_cast<std::uint32_t>(runs.size()))];
    const std::uint32_t deed = random.below(10);
    if (deed == 0) players.push_back(contest.enter(std::to_string(step)));
    if (deed == 1)
      contest.order_on(player, std::array{"grant", "rename", "disqualify", "reinstate",
                                          "remove"}[random.below(5)]);
    if (deed == 2) contest.order(run + std::array{"/void", "/restore"}[random.below(2)]);
    if (deed == 3) server.moderate(run + std::array{"/void", "/restore"}[random.below(2)]);
    if (deed == 4)
      server.moderate("/players/" + text_of(player["id"]) +
                      std::array{"/ban", "/unban"}[random.below(2)]);
    if (const Answer ticket = deed > 4 ? contest.ticket(player) : Answer{}; ticket.status == 201) {
      runs.push_back(server
                         .submit(player, ticket.body,
                                 replay_on(ticket.body, static_cast<int>(random.below(3))))
                         .body["run"]);
    }
    const std::string kept = all_of_it();
    if (step % 20 > 0) continue;
    server.restart();
    ASSERT_EQ(all_of_it(), kept) << step;
  }
  EXPECT_GT(runs.size(), 20U);
  contest.order("/close");
  EXPECT_EQ(audit_of(contest.exported()), "valid");
}

std::vector<Json> enter_bots(const TestTournament& contest, std::size_t count) {
  std::vector<Json> bots(count);
  for (std::size_t i = 0; i < count; ++i) bots[i] = contest.enter("Bot " + std::to_string(i));
  return bots;
}

/// The four ways to cheat with an export that the audit is there to catch.
void expect_tampering_to_fail(const Json& file, const std::string& input, const Json& other) {
  const auto with = [&](const std::string& pointer, const Json& value) {
    Json changed = file;
    changed.at(Json::json_pointer(pointer)) = value;
    return audit_of(changed);
  };
  EXPECT_THAT(with("/runs/7/replay/scores/0", 99), StartsWith("wrong_score: runs[7]"));
  EXPECT_THAT(with(input, other), HasSubstr("runs[7]"));
  EXPECT_THAT(with("/standings/entries/200/rank", 1),
              StartsWith("wrong_standings: standings.entries[200]"));
  Json dropped = file;
  dropped["runs"].erase(500);
  EXPECT_THAT(audit_of(dropped), StartsWith("missing_run"));
}

TEST(AtScale, AThousandBotsFinishAScoreTournamentThatPassesTheAudit) {
  TestServer server;
  const TestTournament contest(
      server,
      snake_hour({{"play", "submitted"}, {"seeds", "fresh"}, {"scoring", "sum"}, {"attempts", 2}}));
  const std::vector<Json> bots = enter_bots(contest, 1000);
  for (int attempt = 0; attempt < 2; ++attempt) {
    for (int i = 0; const Json& bot : bots)
      ASSERT_EQ(contest.submit(bot, 2 + (++i % (5 + attempt)))["ranked"], true);
  }
  server.pass(limits::hour_ms);

  const Json file = contest.exported();
  EXPECT_EQ(file["standings"]["entries"].size(), 1000U);
  EXPECT_EQ(file["standings"]["entries"][0]["player"]["name"], "Bot 28");
  EXPECT_EQ(file["runs"].size(), 2000U);
  EXPECT_EQ(audit_of(file), "valid");
  const Json& first_turn = file["runs"][7]["replay"]["inputs"][0][2];
  expect_tampering_to_fail(file, "/runs/7/replay/inputs/0/2", first_turn == "up" ? "down" : "up");
}

TEST(AtScale, TwoHundredAndFiftySixBotsFinishASwissThatPassesTheAudit) {
  TestServer server;
  const TestTournament contest(server, duels("swiss"));
  const std::vector<Json> bots = enter_bots(contest, 256);
  ASSERT_EQ(contest.order("/start").body["rounds"], 8);
  Random random(Seed::from_text("bots"), 0);
  for (int round = 0; round < 8; ++round) {
    for (const Json& bot : bots)
      ASSERT_EQ(contest.hand_in(bot, static_cast<int>(random.below(9))).status, 200);
  }

  const Json file = contest.exported();
  std::set<std::set<std::string>> meetings;
  for (const Json& round : file["rounds"]) {
    for (const Json& pairing : round["pairings"]) {
      meetings.insert({text_of(pairing["players"][0]["id"]), text_of(pairing["players"][1]["id"])});
    }
  }
  EXPECT_EQ(meetings.size(), 8U * 128U);
  EXPECT_EQ(file["runs"].size(), 8U * 128U);
  EXPECT_EQ(audit_of(file), "valid");
  expect_tampering_to_fail(file, "/runs/7/replay/setup/duel/0/swaps", R"([[0,0,1,0]])"_json);
}

}  // namespace
}  // namespace tickproof::test
