#include "server/base/limits.hpp"
#include "tests/support/test_server.hpp"

namespace tickproof::test {
namespace {

class Moderating : public testing::Test {
 protected:
  std::string board(const std::string& query = "") {
    return rows(server.get("/leaderboards/snake?kind=submitted" + query).body);
  }
  Answer admin_get(const std::string& route, const std::string& token = admin_token) {
    return server.request("GET", "/api/v1/admin" + route, nullptr, token);
  }

  TestServer server{catalogue(), true};
  const Json ada = server.sign_up("Ada");
  const Json bo = server.sign_up("Bo");
  const std::string adas = "/players/" + text_of(ada["id"]);
  const std::string lesser_run = "/runs/" + text_of(server.submit_score(ada, 1)["run"]);
  const std::string leading_run = "/runs/" + text_of(server.submit_score(ada, 3)["run"]);
  const std::string second_run = "/runs/" + text_of(server.submit_score(bo, 2)["run"]);
};

TEST_F(Moderating, VoidingTheLeaderPromotesTheNextRunEverywhereAtOnce) {
  Client& page = server.connect();
  page.say({{"type", "follow"}, {"topics", {"boards/snake"}}});
  EXPECT_EQ(server.moderate(leading_run + "/void").body["voided"], true);

  EXPECT_EQ(only(page.heard(), "changed")["topic"], "boards/snake");
  for (const char* query : {"", "&period=week", "&period=today", "&bots=exclude"}) {
    EXPECT_EQ(board(query), "1Bo2 2Ada1 ") << query;
  }
  EXPECT_THAT(server.get("/leaderboards/snake/csv?kind=submitted").response.body,
              HasSubstr("\n1,\"Bo\""));
  EXPECT_EQ(server.get(second_run).body["rank"], 1);
  EXPECT_EQ(server.get(lesser_run).body["rank"], 2);
  EXPECT_EQ(server.get(leading_run).body["rank"], nullptr);
  EXPECT_EQ(server.get(adas).body["bests"][0]["score"], 1);
  EXPECT_EQ(server.get(leading_run + "/replay").status, 200);

  EXPECT_EQ(server.moderate(leading_run + "/restore").body["rank"], 1);
  EXPECT_EQ(board(), "1Ada3 2Bo2 ");
}

TEST_F(Moderating, SendingAVoidedRunAgainDoesNotBringItBack) {
  const Json ticket = server.take_ticket(bo);
  const Json replay = replay_on(ticket, 5);
  server.moderate("/runs/" + text_of(server.submit(bo, ticket, replay).body["run"]) + "/void");
  EXPECT_EQ(server.submit(bo, ticket, replay).body["rank"], nullptr);
  EXPECT_EQ(board(), "1Ada3 2Bo2 ");
}

TEST_F(Moderating, ABannedPlayerLeavesTheBoardsAndCannotGetBackOn) {
  const Json ticket = server.take_ticket(ada);
  Client& playing = server.connect();
  server.start(playing, {{"token", ada["token"]}});
  playing.say({{"type", "go"}});
  EXPECT_EQ(server.moderate(adas + "/ban").body["banned"], true);

  EXPECT_EQ(board(), "1Bo2 ");
  EXPECT_EQ(server.get("/playing").body, R"({"size":0,"runs":[]})"_json);
  EXPECT_EQ(only(playing.say({{"type", "quit"}}), "ended")["rank"], nullptr);
  EXPECT_EQ(rows(server.get("/leaderboards/snake").body), "");
  EXPECT_EQ(server.start(playing, {{"token", ada["token"]}})["code"], "banned");
  EXPECT_EQ(server.take_ticket(ada)["code"], "banned");
  EXPECT_EQ(problem_in(server.submit(ada, ticket, replay_on(ticket, 1))), "403 banned");
  EXPECT_EQ(server.request("PATCH", "/api/v1/players/me", {{"name", "X"}}, ada["token"]).status,
            403);

  server.moderate(adas + "/unban");
  EXPECT_EQ(board(), "1Ada3 2Bo2 ");
}

TEST_F(Moderating, RenamingTakesANameOrMakesOneUp) {
  EXPECT_EQ(problem_in(server.moderate(adas + "/rename", {{"name", "bo"}})), "409 name_taken");
  const std::string made_up = server.moderate(adas + "/rename").body["name"];
  EXPECT_NE(made_up, "Ada");
  EXPECT_EQ(board(), "1" + made_up + "3 2Bo2 ");
}

TEST_F(Moderating, ClearingAPasswordLetsItsOwnerSetANewOne) {
  const auto set = [&] {
    return server.request("PUT", "/api/v1/players/me/password", {{"password", "12345678"}},
                          ada["token"]);
  };
  set();
  EXPECT_EQ(set().status, 403);
  EXPECT_EQ(server.moderate(adas + "/clear-password").body["has_password"], false);
  EXPECT_EQ(set().status, 200);
}

TEST_F(Moderating, TheLogSaysWhoDidWhatAndLeavesOutWhatChangedNothing) {
  server.moderate(leading_run + "/void", {{"by", "Cy"}, {"reason", "a copy"}});
  server.moderate(leading_run + "/void");
  server.moderate(adas + "/unban");
  server.moderate(adas + "/clear-password");
  server.moderate(adas + "/rename", {{"name", "Ada"}});
  server.moderate(adas + "/rename", {{"name", "Di"}});
  server.restart();

  const Json newest = admin_get("/log?limit=1").body;
  const Json& renaming = newest["entries"][0];
  EXPECT_EQ(Json({renaming["action"], renaming["by"], renaming["from"], renaming["to"]}),
            Json({"rename", "admin", "Ada", "Di"}));
  const Json voiding{{"id", 1},
                     {"at", "2026-03-04T12:00:00.000Z"},
                     {"by", "Cy"},
                     {"address", "192.0.2.1"},
                     {"action", "void"},
                     {"reason", "a copy"},
                     {"player", {{"id", ada["id"]}, {"name", "Di"}}},
                     {"run", server.get(leading_run).body["id"]},
                     {"from", nullptr},
                     {"to", nullptr}};
  EXPECT_EQ(admin_get("/log?cursor=" + text_of(newest["next"])).body,
            Json({{"entries", Json::array({voiding})}, {"next", nullptr}}));
}

TEST_F(Moderating, PlayersAreFoundByPartOfTheirNameWithNoWildcards) {
  server.pass(1);
  server.sign_up("Madam");
  const Json found = admin_get("/players?name=ADA").body["players"];
  ASSERT_EQ(found.size(), 2U);
  EXPECT_EQ(found[0]["name"], "Ada");
  EXPECT_EQ(admin_get("/players?name=%25").body["players"], Json::array());
  EXPECT_EQ(admin_get("/players?limit=1").body["players"][0]["name"], "Madam");
}

TEST_F(Moderating, MistakesChangeNothing) {
  EXPECT_EQ(problem_in(server.moderate("/runs/none/void")), "404 unknown_run");
  EXPECT_EQ(problem_in(server.moderate("/players/none/ban")), "404 unknown_player");
  EXPECT_EQ(server.moderate(adas + "/ban", {{"by", "a\nb"}}).status, 400);
  EXPECT_EQ(server.moderate(adas + "/ban", {{"reason", std::string(1001, 'x')}}).status, 400);
  EXPECT_EQ(board(), "1Ada3 2Bo2 ");
}

TEST_F(Moderating, EveryRouteNeedsTheAdminToken) {
  for (const std::string& token : {std::string(), text_of(ada["token"])}) {
    for (const std::string& route : {leading_run + "/void", leading_run + "/restore", adas + "/ban",
                                     adas + "/unban", adas + "/rename", adas + "/clear-password"}) {
      EXPECT_EQ(server.post("/admin" + route, nullptr, token).status, 401) << route;
    }
    EXPECT_EQ(admin_get("/log", token).status, 401);
    EXPECT_EQ(admin_get("/players", token).status, 401);
  }
  server.settings.access.admin_token.reset();
  server.restart();
  EXPECT_EQ(problem_in(admin_get("/log", "")), "403 moderation_off");
}

TEST_F(Moderating, OnlyWrongTokensUseUpTheGuesses) {
  for (int i = 0; i < limits::wrong_admin_tokens.burst; ++i) {
    ASSERT_EQ(admin_get("/log").status, 200);
    ASSERT_EQ(admin_get("/log", "guess").status, 401);
  }
  EXPECT_EQ(admin_get("/log").status, 429);
}

TEST_F(Moderating, StalePlayersTokensDoNotLockTheAdminOut) {
  const std::string stale(64, 'a');
  for (int i = 0; i <= limits::wrong_admin_tokens.burst; ++i) {
    ASSERT_EQ(server.request("GET", "/api/v1/tournaments?whose=all", nullptr, stale).status, 401);
  }
  EXPECT_EQ(admin_get("/log").status, 200);
  EXPECT_EQ(server.request("GET", "/api/v1/tournaments?whose=all", nullptr, admin_token).status,
            200);
}

}  // namespace
}  // namespace tickproof::test
