#include "server/tournaments/timetable.hpp"
#include "tests/support/test_tournament.hpp"

namespace tickproof::test {
namespace {

class Downtime : public testing::Test {
 protected:
  void crash_for(Millis duration) {
    server.go_down(TestServer::Stop::crash, duration);
    server.settle();
  }

  [[nodiscard]] Millis time_left(const TestTournament& contest, const char* until) const {
    return read_instant(text_of(contest.get().body[until])).value_or(0) - server.clock.wall();
  }

  Json daily() { return server.get("/tournaments/DAILY").body; }

  Json two_minutes =
      snake_hour({{"ends_at", nullptr}, {"duration_seconds", 120}, {"play", "submitted"}});
  TestServer server;
};

TEST_F(Downtime, ADurationAndARoundGetItBackAndAFixedEndDoesNot) {
  const TestTournament timed(server, two_minutes);
  const TestTournament cup(server, duels("round_robin", {{"round_seconds", 120}}));
  const TestTournament fixed(server, snake_hour({{"ends_at", "2026-03-04T12:02:00Z"}}));
  const Json ada = timed.enter("Ada");
  for (const char* name : {"Ada", "Bo"}) cup.enter(name);
  for (const TestTournament* contest : {&timed, &cup}) contest->order("/start");
  const Json ticket = timed.ticket(ada).body;
  server.pass(30 * limits::second_ms);
  crash_for(limits::hour_ms);

  const auto ninety_seconds = testing::AllOf(testing::Ge(90'000), testing::Le(91'200));
  EXPECT_THAT(time_left(timed, "ends_at"), ninety_seconds);
  EXPECT_THAT(time_left(cup, "deadline"), ninety_seconds);
  EXPECT_EQ(fixed.state(), "finished");
  EXPECT_EQ(server.submit(ada, ticket, replay_on(ticket, 2)).status, 201);
  server.pass(92 * limits::second_ms);
  EXPECT_EQ(audit_of(timed.exported()), "valid");
}

TEST_F(Downtime, TimeInWhichTheServerRanIsNotGivenBack) {
  const TestTournament timed(server, two_minutes);
  server.pass(limits::hour_ms);
  timed.order("/start");
  server.pass(100 * limits::second_ms);
  for (int times = 0; times < 3; ++times) crash_for(0);
  EXPECT_EQ(time_left(timed, "ends_at"), 20'000);
}

TEST_F(Downtime, ASeriesComesBackFromAClockThatRanAYearAhead) {
  server.services().tournament_creator.create_daily_challenge();
  for (const bool restarts : {false, true}) {
    server.clock.wall_at_zero += 365 * limits::day_ms;
    server.pass(limits::minute_ms);
    ASSERT_EQ(daily()["starts_at"], "2027-03-04T00:00:00.000Z");
    server.clock.wall_at_zero -= 365 * limits::day_ms;
    if (restarts) crash_for(0);
    server.pass(10 * limits::second_ms);
    EXPECT_EQ(daily()["starts_at"], "2026-03-04T00:00:00.000Z");
    EXPECT_EQ(daily()["state"], "running");
    const Json skipped =
        server.get("/tournaments/" + text_of(daily()["previous"]) + "/export").body;
    EXPECT_EQ(audit_of(skipped), "valid");
  }
}

TEST_F(Downtime, TheDailyChallengeIsAGameOnOffer) {
  server.services().tournament_creator.create_daily_challenge();
  const std::string other = daily()["games"][0]["game"] == "snake" ? "2048" : "snake";
  Catalogue one = catalogue();
  one.offer_only({other});
  for (int starts = 0; starts < 2; ++starts) {
    server.restart(one);
    server.services().tournament_creator.create_daily_challenge();
    EXPECT_EQ(daily()["games"][0]["game"], other);
    EXPECT_EQ(daily()["state"], "running");
    EXPECT_EQ(daily()["edition"], 2);
  }
  server.restart();
}

TEST(Zones, KeepTheirSummerTimeAfter2037AndAreNeverAPath) {
  const auto at = [](const char* text) { return read_instant(text).value_or(0); };
  EXPECT_EQ(instant_of("Europe/Berlin", at("2040-07-01T12:00:00Z")), at("2040-07-01T10:00:00Z"));
  EXPECT_EQ(local_time("Australia/Sydney", at("2050-01-01T00:00:00Z")), at("2050-01-01T11:00:00Z"));
  for (const char* name :
       {"/etc/localtime", "Europe/../UTC", "localtime", "Europe", "Mars/Base", ""}) {
    EXPECT_FALSE(is_zone(name)) << name;
  }
}

TEST_F(Downtime, ASeriesWhoseZoneHasGoneKeepsItsHour) {
  const TestTournament contest(server, snake_hour({{"repeat", "daily"},
                                                   {"zone", "Asia/Tokyo"},
                                                   {"starts_at", "2026-03-04T22:00"},
                                                   {"ends_at", "2026-03-04T23:00"}}));
  server.tamper("UPDATE tournaments SET zone = 'Asia/Gone'");
  crash_for(3 * limits::hour_ms);
  crash_for(limits::day_ms);
  EXPECT_EQ(server.get("/tournaments/" + text_of(contest.made["code"])).body["starts_at"],
            "2026-03-06T13:00:00.000Z");
}

}  // namespace
}  // namespace tickproof::test
