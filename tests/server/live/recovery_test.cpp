#include "server/base/limits.hpp"
#include "sim/core/random.hpp"
#include "tests/support/test_tournament.hpp"

namespace tickproof::test {
namespace {

using limits::minute_ms;
using Stop = TestServer::Stop;

class Recovery : public testing::Test {
 protected:
  Json come_back() {
    client = &server.connect();
    return client->resume(started, {{"views", true}});
  }

  std::int64_t count(const std::string& table) {
    return server.store().read([&](Transaction& db) {
      const auto read = [](const Row& row) { return row.integer("n"); };
      return db.one("SELECT count(*) AS n FROM " + table, {}, read).value_or(-1);
    });
  }

  TestServer server;
  Client* client = &server.connect(1);
  Json started;
  const Json go = {{"type", "go"}};
  const Json quit = {{"type", "quit"}};
};

class RecoveryOf : public Recovery, public testing::WithParamInterface<const Descriptor*> {
 protected:
  /// Makes a legal move every 100 ms, for as long as no game can be lost in.
  void play_a_little() {
    started = server.start(*client, {{"game", GetParam()->id}, {"views", true}});
    Json legal = started["legal"];
    client->say(go);
    for (int move = 0; move < 4; ++move) {
      server.pass(100);
      if (!legal.empty()) legal = client->input(legal[0]).back().value("legal", Json::array());
    }
  }
};

TEST_P(RecoveryOf, ADeployCostsNoTimeNoInputAndNoPause) {
  play_a_little();
  const Json before = come_back();
  server.go_down(Stop::orderly, 5 * minute_ms);
  server.pass(minute_ms);
  Json after = come_back();
  EXPECT_EQ(after["countdown_ms"],
            GetParam()->clock == ClockRule::untimed ? 0 : limits::countdown_ms);
  after["countdown_ms"] = before["countdown_ms"];
  EXPECT_EQ(after, before);

  EXPECT_EQ(only(client->say(quit), "ended")["t"], before["t"]);
  const Json verdict = server.post("/verify", server.replay(started)).body;
  EXPECT_EQ(verdict["commitment"], started["commitment"]);
  EXPECT_EQ(count("journal") + count("journal_clocks") + count("journal_inputs"), 0);
}

INSTANTIATE_TEST_SUITE_P(Live, RecoveryOf, testing::ValuesIn(builtin_games()),
                         [](const auto& each) { return std::string(each.param->id); });

TEST_F(Recovery, ACrashAtAnyMomentCostsLessThanASecond) {
  Random random(Seed::from_text("crashes"), 0);
  for (int round = 0; round < 30; ++round) {
    client->round_trip = 1000;
    started = server.start(*client, {{"game", round % 2 == 0 ? "pong" : "typing"}});
    client->say(go);
    std::vector<Millis> sent_at;
    const Millis origin = server.clock.now;
    for (auto left = 1 + random.below(6); left > 0; --left) {
      client->input(round % 2 == 0 ? Json{"aim", left} : Json{"char", 65});
      sent_at.push_back(server.clock.now - origin);
      server.pass(random.below(700));
    }
    const Millis crashed_at = server.clock.now - origin;
    server.go_down(Stop::crash, minute_ms);

    const Json resumed = come_back();
    EXPECT_THAT(crashed_at - resumed["t"].get<Millis>(),
                testing::AllOf(testing::Ge(0), testing::Lt(1000)));
    const std::size_t kept = resumed["ack"];
    if (kept < sent_at.size()) {
      EXPECT_LT(crashed_at - sent_at[kept], 1000);
    }
    client->say(quit);
    EXPECT_EQ(server.replay(started)["inputs"].size(), kept);
  }
}

TEST_F(Recovery, PausesAreRememberedAndAWrongTokenIsStillWrong) {
  started = server.start(*client);
  client->say(go);
  server.pass(200);
  client->say({{"type", "pause"}});
  server.pass(1000);
  server.go_down(Stop::crash, 0);
  const Json guess{{"run", started["run"]}, {"resume", hash_token(text_of(started["resume"]))}};
  EXPECT_EQ(server.connect().resume(guess)["code"], "bad_resume");
  const Json resumed = come_back();
  EXPECT_EQ(resumed["paused"], true);
  EXPECT_EQ(resumed["pauses_left"], 1);
}

TEST_F(Recovery, ARunThatNobodyComesBackForKeepsItsScore) {
  started = server.start(*client);
  client->input({"up"});
  server.pass(500);
  server.restart();
  server.pass(limits::idle_run_ms - 1);
  EXPECT_EQ(server.run(started)["state"], "playing");
  server.pass(limits::node_beat_ms);
  EXPECT_EQ(server.run(started)["end"], 400);
  EXPECT_EQ(server.run(started)["ranked"][0], true);
}

TEST_F(Recovery, AnAttemptGoesOnAndOneThatWasNeverHeardOfIsGivenBack) {
  const TestTournament contest(server, snake_hour({{"attempts", 2}}));
  const Json ada = contest.enter("Ada");
  started = contest.start(*client, ada);
  client->say(go);
  server.pass(200);
  server.restart();
  server.loops[0].stalled = true;
  server.connect().say(
      {{"type", "start"}, {"game", "snake"}, {"token", ada["token"]}, {"tournament", contest.id}});
  EXPECT_EQ(contest.me(ada)["attempts_left"][0], 0);
  server.go_down(Stop::crash, 0);

  EXPECT_EQ(come_back()["attempt"], 1);
  EXPECT_EQ(only(client->say(quit), "ended")["rank"], 1);
  server.pass(limits::idle_run_ms + limits::journal_batch_ms);
  EXPECT_EQ(contest.me(ada)["attempts_left"][0], 1);
  EXPECT_EQ(count("journal"), 0);
}

TEST_F(Recovery, AnOpenAttemptWithNoRunBehindItIsGivenBack) {
  const TestTournament contest(server, snake_hour({{"attempts", 1}}));
  const Json ada = contest.enter("Ada");
  contest.start(*client, ada);
  server.tamper("DELETE FROM journal");
  server.go_down(Stop::crash, 0);
  EXPECT_EQ(contest.me(ada)["attempts_left"][0], 1);
}

TEST_F(Recovery, ATournamentThatClosedMeanwhileCountsTheRunAsItStood) {
  const TestTournament contest(server, snake_hour());
  started = contest.start(*client, contest.enter("Ada"));
  client->say(go);
  server.pass(300);
  server.go_down(Stop::orderly, limits::day_ms);
  server.catch_up();
  EXPECT_EQ(contest.state(), "finished");
  EXPECT_THAT(contest.standings(), HasSubstr("1Ada"));
  EXPECT_EQ(audit_of(contest.exported()), "valid");
}

TEST_F(Recovery, ADamagedJournalCostsOnlyItsOwnRun) {
  const Json damaged = server.start(server.connect(), {{"game", "2048"}});
  started = server.start(*client);
  server.store().write([&](Transaction& db) {
    db.execute("INSERT INTO journal_inputs VALUES (?, 0, '[[0,0,\"fly\"]]')",
               {text_of(damaged["run"])});
  });
  server.restart();
  EXPECT_EQ(server.connect().resume(damaged)["code"], "unknown_run");
  EXPECT_EQ(come_back()["running"], false);
  EXPECT_EQ(count("journal"), 2);
}

TEST_F(Recovery, ADeletedAccountLeavesNothingInTheJournal) {
  const Json player = server.sign_up();
  server.start(*client, {{"token", player["token"]}});
  client->input({"up"});
  server.request("DELETE", "/api/v1/players/me", nullptr, player["token"]);
  server.pass(600);
  EXPECT_EQ(count("journal") + count("journal_clocks") + count("journal_inputs"), 0);
}

TEST_F(Recovery, AFullDiskClaimsNoSuccessAndLosesNoRun) {
  const Json token = server.sign_up()["token"];
  started = server.start(*client, {{"game", "vault"}});
  Client& other = server.connect();
  const Json ending = server.start(other);
  other.say(go);
  server.disk_full = true;

  EXPECT_EQ(problem_in(server.request("GET", "/readyz")), "503 store_unavailable");
  EXPECT_EQ(server.post("/players", Json::object()).header("Retry-After"), "2");
  EXPECT_EQ(server.start(server.connect(), {{"token", token}})["code"], "store_unavailable");
  EXPECT_EQ(server.get("/leaderboards/snake").status, 200);
  EXPECT_EQ(only(other.say(quit), "error")["code"], "store_unavailable");
  const std::string ended_at = rfc3339(server.clock.wall());
  for (int letter = 65; letter < 70; ++letter) {
    client->input({"say", letter});
    server.pass(minute_ms);
  }
  EXPECT_EQ(server.get("/leaderboards/snake").body["size"], 0);

  server.disk_full = false;
  server.pass(limits::store_retry_ms);
  EXPECT_EQ(server.request("GET", "/readyz").status, 200);
  EXPECT_EQ(server.run(ending)["finished_at"], ended_at);
  EXPECT_EQ(server.run(ending)["rank"], 1);
  server.go_down(Stop::crash, 0);
  EXPECT_EQ(come_back()["ack"], 5);
}

}  // namespace
}  // namespace tickproof::test
