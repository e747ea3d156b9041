#include "tests/support/test_tournament.hpp"

namespace tickproof::test {
namespace {

using limits::day_ms;
using limits::hour_ms;
using limits::minute_ms;

class Lifecycle : public testing::Test {
 protected:
  /// A run of a game with no clock, which goes on until it is stopped.
  Client& lingering(const TestTournament& contest, const Json& player) {
    Client& client = server.connect();
    contest.start(client, player, "gems");
    client.say({{"type", "go"}});
    return client;
  }

  void be_down_for(Millis duration) {
    server.clock.now += duration;
    server.restart();
    server.settle();
  }

  Json gems_minute = snake_hour(
      R"({"games":[{"game":"gems"}],"seeds":"shared","ends_at":"2026-03-04T12:01:00Z"})"_json);
  TestServer server;
};

TEST_F(Lifecycle, OneWithADurationWaitsForItsOrganiser) {
  const TestTournament contest(server,
                               snake_hour({{"ends_at", nullptr}, {"duration_seconds", 600}}));
  const Json ada = contest.enter("Ada");
  server.pass(hour_ms);
  EXPECT_EQ(contest.start(server.connect(), ada)["code"], "not_running");
  EXPECT_EQ(problem_in(contest.order("/close")), "409 wrong_state");
  EXPECT_EQ(contest.order("/extend", {{"seconds", 60}}).body["ends_at"], nullptr);
  EXPECT_EQ(contest.order("/start").body["ends_at"], "2026-03-04T13:11:00.000Z");
  EXPECT_EQ(problem_in(contest.order("/start")), "409 wrong_state");
}

TEST_F(Lifecycle, FollowersHearOfTheStartAndTheCloseOnTimeWithNobodyAsking) {
  const TestTournament contest(server, snake_hour({{"starts_at", "2026-03-04T12:30:00Z"}}));
  Client& page = server.connect();
  for (int change = 0; change < 2; ++change) {
    page.say({{"type", "follow"}, {"topics", {"tournaments/" + contest.id}}});
    server.pass((30 * minute_ms) - 1);
    EXPECT_EQ(page.heard().size(), 0U);
    server.pass(1);
    EXPECT_EQ(page.heard().size(), 1U);
  }
  EXPECT_EQ(contest.get().body["closed_at"], "2026-03-04T13:00:00.000Z");
}

TEST_F(Lifecycle, NoAnswerIsOutOfDateWhileTheStewardIsHeldUp) {
  const TestTournament contest(server, snake_hour());
  const Json ada = contest.enter("Ada");
  server.scheduler_loop.stalled = true;
  server.clock.now += hour_ms;
  EXPECT_EQ(contest.start(server.connect(), ada)["code"], "not_running");
  EXPECT_EQ(contest.state(), "finished");
}

TEST_F(Lifecycle, ARunUnderWayHasItsGraceAndTheSealHoldsUntilItEnds) {
  const TestTournament contest(server, gems_minute);
  const Json ada = contest.enter("Ada");
  Client& client = lingering(contest, ada);
  server.pass(2 * minute_ms);
  const Json closing = contest.get().body;
  EXPECT_EQ(closing["state"], "closing");
  EXPECT_EQ(closing["deadline"], "2026-03-04T12:03:00.000Z");
  EXPECT_EQ(closing["secret"], nullptr);
  EXPECT_EQ(contest.start(server.connect(), ada, "gems")["code"], "not_running");

  EXPECT_EQ(only(client.say({{"type", "quit"}}), "ended")["rank"], 1);
  EXPECT_EQ(contest.get().body["closed_at"], "2026-03-04T12:02:00.000Z");
  EXPECT_EQ(audit_of(contest.exported()), "valid");
}

TEST_F(Lifecycle, WhenTheGraceIsOverARunIsStoppedAndKeepsItsScore) {
  const TestTournament contest(server, gems_minute);
  Client& client = lingering(contest, contest.enter("Ada"));
  contest.start(server.connect(1), contest.enter("Bo"), "gems");
  server.pass((3 * minute_ms) - 1);
  EXPECT_EQ(contest.state(), "closing");
  server.pass(1);
  EXPECT_EQ(only(client.heard(), "ended")["reason"], "quit");
  EXPECT_EQ(contest.state(), "finished");
  EXPECT_EQ(contest.standings(), "1Ada0 ");
  EXPECT_EQ(audit_of(contest.exported()), "valid");
}

TEST_F(Lifecycle, ATicketFollowsTheEndAsItMoves) {
  const TestTournament contest(server, snake_hour({{"play", "submitted"}}));
  const Json ada = contest.enter("Ada");
  const Json early = contest.ticket(ada).body;
  const Json late = contest.ticket(ada).body;
  contest.order("/extend", {{"seconds", 3600}});
  server.pass(90 * minute_ms);
  EXPECT_EQ(contest.order("/close").body["state"], "closing");
  server.pass(minute_ms);
  EXPECT_EQ(contest.order("/close").body["deadline"], "2026-03-04T13:32:00.000Z");
  EXPECT_EQ(server.submit(ada, early, replay_on(early, 1)).status, 201);
  EXPECT_EQ(contest.order("/close", {{"grace", false}}).body["state"], "finished");
  EXPECT_EQ(problem_in(server.submit(ada, late, replay_on(late, 2))), "410 ticket_expired");
  EXPECT_EQ(audit_of(contest.exported()), "valid");
}

TEST_F(Lifecycle, ExtendingDuringTheGraceOpensPlayAgainButNothingDoesAfterTheReveal) {
  const TestTournament contest(server, gems_minute);
  const Json ada = contest.enter("Ada");
  lingering(contest, ada);
  server.pass(2 * minute_ms);
  EXPECT_EQ(contest.order("/extend", {{"seconds", 60}}).body["ends_at"],
            "2026-03-04T12:03:00.000Z");
  EXPECT_EQ(contest.start(server.connect(), ada, "gems")["attempt"], 2);
  server.pass(hour_ms);
  EXPECT_EQ(problem_in(contest.order("/extend", {{"seconds", 60}})), "409 wrong_state");
}

TEST_F(Lifecycle, ACloseThatFellWhileTheServerWasDownHappensOnce) {
  const TestTournament contest(server, snake_hour({{"play", "submitted"}}));
  const Json ada = contest.enter("Ada");
  contest.submit(ada, 2);
  contest.ticket(ada);
  be_down_for(day_ms);
  server.clock.now += hour_ms;
  const Json first = contest.exported();
  EXPECT_EQ(first["tournament"]["closed_at"], "2026-03-05T12:00:00.001Z");
  be_down_for(day_ms);
  contest.order("/close");
  EXPECT_EQ(contest.exported(), first);
  EXPECT_EQ(audit_of(first), "valid");
}

TEST_F(Lifecycle, CancellingDropsTheRunsUnderWay) {
  const TestTournament contest(server, gems_minute);
  Client& client = lingering(contest, contest.enter("Ada"));
  EXPECT_EQ(contest.order("/cancel").body["state"], "cancelled");
  EXPECT_EQ(only(client.heard(), "error")["code"], "not_running");
  EXPECT_EQ(contest.standings(), "");
  EXPECT_EQ(audit_of(contest.exported()), "valid");
}

TEST_F(Lifecycle, DeletingTakesItsRunsAndTicketsWithIt) {
  const TestTournament contest(server, snake_hour({{"play", "submitted"}}));
  const Json ada = contest.enter("Ada");
  const std::string run = contest.submit(ada, 1)["run"];
  const Json ticket = contest.ticket(ada).body;
  server.request("DELETE", "/api/v1/tournaments/" + contest.id, nullptr,
                 contest.organiser["token"]);
  EXPECT_EQ(contest.state(), "gone");
  EXPECT_EQ(server.get("/runs/" + run).status, 404);
  EXPECT_EQ(problem_in(server.submit(ada, ticket, replay_on(ticket, 1))), "404 unknown_ticket");
}

class Repeats : public Lifecycle {
 protected:
  /// From the first to the latest.
  std::vector<Json> editions_of(const std::string& code) {
    std::vector<Json> editions;
    for (Json id = code; !id.is_null(); id = editions.front()["previous"]) {
      editions.insert(editions.begin(), server.get("/tournaments/" + text_of(id)).body);
    }
    return editions;
  }

  /// "03-29T01:00 03-29T02:00" for each edition, over four days with a restart every five hours.
  std::vector<std::string> timetable(const std::string& start, int hours) {
    const WallTime first = read_written_time(start).value_or(WrittenTime{}).local;
    server.clock.now += first - (6 * hour_ms) - server.clock.wall();
    const TestTournament contest(server, snake_hour({{"repeat", "daily"},
                                                     {"zone", "Europe/Berlin"},
                                                     {"starts_at", start},
                                                     {"ends_at", nullptr},
                                                     {"duration_seconds", hours * 3600}}));
    for (int step = 0; step < 16; ++step) {
      server.pass(5 * hour_ms);
      be_down_for(0);
    }
    std::vector<std::string> spans;
    for (const Json& edition : editions_of(contest.made["code"])) {
      if (spans.size() == 3) break;
      EXPECT_EQ(edition["closed_at"], edition["ends_at"]);
      spans.push_back(text_of(edition["starts_at"]).substr(5, 11) + " " +
                      text_of(edition["ends_at"]).substr(5, 11));
    }
    contest.post("/cancel", nullptr, contest.organiser);
    return spans;
  }
};

TEST_F(Repeats, ADailyEventHasOneEditionAndOneCloseADayAcrossBothClockChanges) {
  // 02:30 never comes on 29 March, and comes twice on 25 October.
  EXPECT_THAT(timetable("2026-03-28T02:30", 1),
              testing::ElementsAre("03-28T01:30 03-28T02:30", "03-29T01:00 03-29T02:00",
                                   "03-30T00:30 03-30T01:30"));
  EXPECT_THAT(timetable("2026-10-24T02:30", 1),
              testing::ElementsAre("10-24T00:30 10-24T01:30", "10-25T00:30 10-25T01:30",
                                   "10-26T01:30 10-26T02:30"));
}

TEST_F(Repeats, EditionsOfAWholeDayMeetExactlyAcrossBothClockChanges) {
  EXPECT_THAT(timetable("2026-03-28T00:00", 24),
              testing::ElementsAre("03-27T23:00 03-28T23:00", "03-28T23:00 03-29T22:00",
                                   "03-29T22:00 03-30T22:00"));
  EXPECT_THAT(timetable("2026-10-24T00:00", 24),
              testing::ElementsAre("10-23T22:00 10-24T22:00", "10-24T22:00 10-25T23:00",
                                   "10-25T23:00 10-26T23:00"));
}

TEST_F(Repeats, TheNextWeekKeepsTheCodeTheOrganiserAndTheRosterAndNothingElse) {
  TestTournament contest(
      server, snake_hour({{"repeat", "weekly"}, {"zone", "UTC"}, {"roster", {"Ada", "Bo"}}}));
  const Json ada = contest.enter("Ada");
  contest.play(ada, 1000);
  contest.id = contest.order("/close").body["next"];
  const Json next = contest.get("", contest.organiser).body;
  EXPECT_EQ(next["code"], contest.made["code"]);
  EXPECT_EQ(next["starts_at"], "2026-03-11T12:00:00.000Z");
  EXPECT_EQ(next["organiser"], true);
  EXPECT_EQ(next["size"], 2);
  EXPECT_NE(next["commitment"], contest.made["commitment"]);
  EXPECT_EQ(contest.me(ada)["attempts_left"][0], 3);

  server.request("PATCH", "/api/v1/tournaments/" + contest.id, {{"repeat", false}}, admin_token);
  be_down_for(30 * day_ms);
  EXPECT_EQ(editions_of(next["code"]).size(), 2U);
}

TEST_F(Repeats, TheDailyChallengeChangesGameSkipsDaysThatWereMissedAndStaysCancelled) {
  server.services().tournament_creator.create_daily_challenge();
  for (const Millis away : {day_ms, 5 * day_ms}) {
    be_down_for(away);
    server.services().tournament_creator.create_daily_challenge();
  }
  const std::vector<Json> editions = editions_of("daily");
  ASSERT_EQ(editions.size(), 3U);
  EXPECT_NE(editions[0]["games"][0]["game"], editions[1]["games"][0]["game"]);
  EXPECT_EQ(editions[2]["starts_at"], "2026-03-10T00:00:00.000Z");
  EXPECT_EQ(editions[2]["state"], "running");

  server.post("/tournaments/daily/cancel", nullptr, admin_token);
  be_down_for(2 * day_ms);
  server.services().tournament_creator.create_daily_challenge();
  EXPECT_EQ(editions_of("daily").size(), 3U);
}

TEST_F(Repeats, TwoServersHaveDifferentSeedsOnOneDay) {
  TestServer other;
  other.entropy.drawn = 1000;
  server.services().tournament_creator.create_daily_challenge();
  other.services().tournament_creator.create_daily_challenge();
  const auto first_seed = [](TestServer& on) {
    const Json player = on.sign_up();
    const Json daily = on.post("/tournaments/daily/join", nullptr, player["token"]).body;
    return on
        .start(on.connect(), {{"game", daily["games"][0]["game"]},
                              {"token", player["token"]},
                              {"tournament", "daily"}})
        .at("commitment");
  };
  EXPECT_NE(first_seed(server), first_seed(other));
}

}  // namespace
}  // namespace tickproof::test
