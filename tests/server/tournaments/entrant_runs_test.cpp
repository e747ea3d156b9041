#include "tests/support/test_tournament.hpp"

namespace tickproof::test {
namespace {

/// A roster event of 2048, in which Ada has made a move.
class MidAttempt : public testing::Test {
 protected:
  MidAttempt() {
    started = contest.start(player, device, "2048");
    for (const char* move : {"left", "up", "right", "down"}) player.input({move});
    spectator.say({{"type", "watch"}, {"run", started["run"]}});
  }

  Answer on_ada(const std::string& deed) {
    return contest.order("/entrants/" + text_of(ada["id"]) + "/" + deed);
  }
  Json attempts() { return contest.get("/entrants/" + text_of(ada["id"])).body["attempts"]; }
  Answer ask_for_seat(const Json& account) {
    return server.post("/runs/" + text_of(started["run"]) + "/resume", nullptr, account["token"]);
  }
  Json rejoined() {
    Json account = server.sign_up();
    contest.post("/join", {{"rejoin", ada["rejoin"]}}, account);
    return account;
  }

  void expect_stopped_for(const std::string& code) {
    for (Client* client : {&player, &spectator}) {
      const Json last = only(client->heard(), "error");
      EXPECT_EQ(last["code"], code);
      EXPECT_EQ(last["run"], started["run"]);
    }
    EXPECT_EQ(server.services().directory.size(), 0U);
    EXPECT_TRUE(contest.get().body["featured"].is_null());
    EXPECT_EQ(contest.standings(), "");
  }

  TestServer server;
  TestTournament contest{server, snake_hour(R"({"games":[{"game":"2048"}],"seeds":"fresh",
                                         "roster":["Ada","Bo"]})"_json)};
  Json device = contest.enter("Ada");
  Json ada = contest.me(device);
  Client& player = server.connect();
  Client& spectator = server.connect(1);
  Json started;
};

TEST_F(MidAttempt, TheNextPupilAtTheDeviceCannotTakeItOver) {
  player.hang_up();
  contest.post("/leave", nullptr, device);
  contest.post("/join", {{"name", "Bo"}}, device);
  EXPECT_EQ(server.connect().resume(started)["code"], "bad_resume");
  EXPECT_EQ(problem_in(ask_for_seat(device)), "403 not_your_run");
  server.pass(limits::untimed_run_kept_ms);
  EXPECT_THAT(contest.standings(), testing::StartsWith("1Ada"));
  EXPECT_EQ(contest.me(device)["attempts"], Json::array());
}

TEST_F(MidAttempt, ItCarriesOnAtANewDeviceAndTheOldOneIsShutOut) {
  const Json phone = rejoined();
  EXPECT_EQ(only(player.heard(), "error")["code"], "replaced");
  EXPECT_EQ(server.connect().resume(started)["code"], "bad_resume");
  EXPECT_EQ(contest.me(phone)["attempts"][0]["run"], started["run"]);
  EXPECT_FALSE(attempts()[0].contains("run"));

  server.request("DELETE", "/api/v1/players/me", nullptr, device["token"]);
  Client& again = server.connect(1);
  EXPECT_EQ(again.resume(ask_for_seat(phone).body)["ack"], 4);
  EXPECT_EQ(only(again.say({{"type", "quit"}}), "ended")["rank"], 1);
  EXPECT_EQ(server.run(started)["player"], (Json{{"id", phone["id"]}, {"name", "Ada"}}));
}

TEST_F(MidAttempt, TheNewDeviceHasItAfterACrashToo) {
  const Json phone = rejoined();
  server.pass(limits::second_ms);
  server.go_down(TestServer::Stop::crash, 0);
  EXPECT_EQ(server.connect().resume(started)["code"], "bad_resume");
  EXPECT_EQ(server.connect().resume(ask_for_seat(phone).body)["ack"], 4);
}

TEST_F(MidAttempt, AReleaseStopsItAndGivesItBackToTheName) {
  on_ada("release");
  expect_stopped_for("released");
  EXPECT_EQ(contest.me(contest.enter("Ada"))["attempts_left"], Json::array({3}));
}

TEST_F(MidAttempt, ARemovalStopsIt) {
  on_ada("remove");
  expect_stopped_for("removed");
  contest.order("/close");
  EXPECT_EQ(audit_of(contest.exported()), "valid");
}

TEST_F(MidAttempt, ADisqualificationStopsItAndCanBeUndone) {
  on_ada("disqualify");
  expect_stopped_for("disqualified");
  on_ada("reinstate");
  EXPECT_THAT(contest.standings(), testing::StartsWith("1Ada"));
}

TEST_F(MidAttempt, ABanStopsItAndEveryOtherRunOfTheAccount) {
  Client& elsewhere = server.connect();
  server.start(elsewhere, {{"game", "2048"}, {"token", device["token"]}});
  server.moderate("/players/" + text_of(device["id"]) + "/ban");
  expect_stopped_for("banned");
  EXPECT_EQ(only(elsewhere.heard(), "error")["code"], "banned");
}

TEST_F(MidAttempt, AnOrderThatIsNotCommittedStopsNothing) {
  server.disk_full = true;
  EXPECT_EQ(problem_in(contest.order("/cancel")), "503 store_unavailable");
  server.disk_full = false;
  EXPECT_EQ(only(player.say({{"type", "quit"}}), "ended")["rank"], 1);
}

TEST_F(MidAttempt, TheOrganiserCanEndItWithItsScore) {
  player.hang_up();
  on_ada("end");
  EXPECT_EQ(attempts()[0]["reason"], "quit");
  EXPECT_THAT(contest.standings(), testing::StartsWith("1Ada"));
}

TEST_F(MidAttempt, ANewNameReachesItsSpectators) {
  contest.order("/entrants/" + text_of(ada["id"]) + "/rename", {{"name", "Polite"}});
  const Json heard = server.connect().say({{"type", "watch"}, {"run", started["run"]}});
  EXPECT_EQ(only(heard, "watching")["player"]["name"], "Polite");
  EXPECT_EQ(only(player.say({{"type", "quit"}}), "ended")["rank"], 1);
}

TEST_F(MidAttempt, AnOrderWithAKeyIsCarriedOutOnceAndAnUnusedGrantCanBeTakenBack) {
  const auto send = [&](const std::string& route, const std::string& key, const char* body = "") {
    return server
        .request({.method = "POST",
                  .target = "/api/v1/tournaments/" + contest.id + route,
                  .authorization = "Bearer " + text_of(contest.organiser["token"]),
                  .body = body,
                  .idempotency_key = key})
        .body;
  };
  const std::string grant = "/entrants/" + text_of(ada["id"]) + "/grant";
  for (int twice = 0; twice < 2; ++twice) {
    EXPECT_EQ(send(grant, "a")["granted"], Json::array({1}));
    EXPECT_EQ(send("/extend", "a", R"({"seconds":60})")["ends_at"], "2026-03-04T13:01:00.000Z");
    EXPECT_EQ(send("/entrants", "a", R"({"names":["Cy"]})")["size"], 3);
  }
  EXPECT_EQ(send(grant, "b")["granted"], Json::array({2}));
  for (int more = 0; more < 3; ++more) contest.start(server.connect(), device, "2048");
  EXPECT_EQ(on_ada("revoke").body["granted"], Json::array({1}));
  EXPECT_EQ(problem_in(on_ada("revoke")), "409 wrong_state");
}

TEST(SharedDevice, ASealedRunATicketAndASetupStayWithTheirEntrant) {
  TestServer server;
  const Json roster{{"roster", {"Ada", "Bo"}}};
  const auto change_places = [](const TestTournament& contest, const Json& device) {
    contest.post("/leave", nullptr, device);
    contest.post("/join", {{"name", "Bo"}}, device);
  };

  const TestTournament sealed(server, snake_hour(roster));
  Json device = sealed.enter("Ada");
  const Json ended = sealed.play(device, 1000);
  change_places(sealed, device);
  EXPECT_EQ(problem_in(server.post("/playback", {{"run", ended["run"]}}, device["token"])),
            "403 sealed");

  const TestTournament submitted(server,
                                 snake_hour({{"roster", {"Ada", "Bo"}}, {"play", "submitted"}}));
  device = submitted.enter("Ada");
  const Json code = submitted.me(device)["rejoin"];
  const Json ticket = submitted.ticket(device).body;
  change_places(submitted, device);
  EXPECT_EQ(server.request("GET", "/api/v1/tickets", nullptr, device["token"]).body["tickets"],
            Json::array());
  EXPECT_EQ(problem_in(server.submit(device, ticket, replay_on(ticket, 2))), "403 not_your_ticket");
  const Json phone = server.sign_up();
  submitted.post("/join", {{"rejoin", code}}, phone);
  server.submit(phone, ticket, replay_on(ticket, 2));
  EXPECT_EQ(submitted.standings(), "1Ada2 ");

  const TestTournament cup(server, duels("elimination", roster));
  device = cup.enter("Ada");
  cup.order("/start");
  Client& client = server.connect();
  const Json preparing = cup.start(client, device, "blackpowder");
  client.input({"hire", 1});
  change_places(cup, device);
  EXPECT_EQ(only(client.heard(), "error")["code"], "replaced");
  server.catch_up();
  EXPECT_EQ(server.connect().resume(preparing)["code"], "unknown_run");
}

}  // namespace
}  // namespace tickproof::test
