#include <set>

#include "replays/replay.hpp"
#include "server/base/files.hpp"
#include "server/base/limits.hpp"
#include "tests/support/test_server.hpp"

namespace tickproof::test {
namespace {

class Routes : public testing::Test {
 protected:
  Answer rename(const Json& player, const Json& name) {
    return server.request("PATCH", "/api/v1/players/me", {{"name", name}}, player["token"]);
  }

  TestServer server;
};

TEST_F(Routes, APlayerWithNoNameGetsOneThatNobodyElseHas) {
  std::set<Json> names;
  for (int i = 0; i < 200; ++i) {
    const Answer answer = server.post("/players", nullptr);
    ASSERT_EQ(answer.status, 201);
    names.insert(answer.body["name"]);
  }
  EXPECT_EQ(names.size(), 200U);
}

TEST_F(Routes, ANameCanBeChangedButNotToAnothersOrABadOne) {
  const Json ada = server.sign_up("Ada");
  const Json other = server.sign_up();
  EXPECT_EQ(problem_in(server.post("/players", {{"name", "ADA"}})), "409 name_taken");
  EXPECT_EQ(problem_in(rename(other, " ada ")), "409 name_taken");
  EXPECT_EQ(problem_in(rename(other, "")), "422 bad_name");
  EXPECT_EQ(problem_in(rename(other, 7)), "400 bad_request");
  EXPECT_EQ(rename(ada, "ADA").status, 200);
  EXPECT_EQ(server.request("GET", "/api/v1/players/me", nullptr, ada["token"]).body,
            Json({{"id", ada["id"]},
                  {"name", "ADA"},
                  {"bot", false},
                  {"banned", false},
                  {"created_at", "2026-03-04T12:00:00.000Z"},
                  {"has_password", false}}));
}

TEST_F(Routes, OnlyARealTokenIdentifiesAPlayer) {
  const Json player = server.sign_up();
  for (const std::string& token : {std::string(), player["id"].get<std::string>(),
                                   hash_token(player["token"].get<std::string>())}) {
    const Answer answer = server.request("GET", "/api/v1/players/me", nullptr, token);
    EXPECT_EQ(problem_in(answer), "401 unauthorized");
    EXPECT_EQ(answer.header("WWW-Authenticate"), "Bearer");
  }
}

TEST_F(Routes, TokensAreNotStored) {
  const Json player = server.sign_up("Findable");
  server.restart();
  const std::string stored = server.database().contents();
  EXPECT_THAT(stored, HasSubstr("Findable"));
  EXPECT_THAT(stored, testing::Not(HasSubstr(player["token"].get<std::string>())));
}

TEST_F(Routes, MistakesGetProblemDocuments) {
  EXPECT_EQ(problem_in(server.get("/nothing")), "404 not_found");
  EXPECT_EQ(problem_in(server.get("/games/chess")), "404 unknown_game");
  EXPECT_EQ(problem_in(server.get("/runs/x%0D%0A%FF/replay")), "404 unknown_run");
  EXPECT_EQ(problem_in(server.get("/runs/%zz")), "400 bad_request");
  EXPECT_EQ(problem_in(server.get("/ws")), "426 upgrade_required");
  EXPECT_EQ(problem_in(server.request({"POST", "/api/v1/players", "", "", "name=Ada"})),
            "400 bad_request");
  const Answer wrong_method = server.post("/games", nullptr);
  EXPECT_EQ(problem_in(wrong_method), "405 method_not_allowed");
  EXPECT_EQ(wrong_method.header("Allow"), "GET");
  EXPECT_EQ(server.post("/players/me", nullptr).header("Allow"), "GET, PATCH, DELETE");
}

TEST_F(Routes, ABusyPoolOrAFailingStoreGives503) {
  server.simulations.full = true;
  EXPECT_EQ(problem_in(server.post("/verify", Json::object())), "503 busy");
  server.tamper("DROP TABLE tokens");
  EXPECT_EQ(problem_in(server.post("/players", nullptr)), "503 store_unavailable");
  EXPECT_EQ(server.request("GET", "/healthz").status, 200);
}

TEST_F(Routes, TheCatalogueGivesCompletePresetsAndRanges) {
  const Json snake = server.get("/games").body["games"][0];
  EXPECT_EQ(snake, server.get("/games/snake").body);
  EXPECT_EQ(snake["presets"][2]["config"]["width"], 200);
  EXPECT_EQ(snake["presets"][2]["config"]["tick_ms"], 120);
  EXPECT_EQ(snake["ranges"][0],
            R"({"key":"width","label":"Width in cells","min":4,"max":256})"_json);
}

TEST_F(Routes, VerifyGivesAVerdictUnlessTheFileCannotBeRead) {
  Json replay = Json::parse(write_replay(record(played_by_bots(spec_of("snake", "a"), 9000))));
  EXPECT_EQ(server.post("/verify", replay).body["valid"], true);
  replay["scores"][0] = 99;
  const Answer refused = server.post("/verify", replay);
  EXPECT_EQ(refused.status, 200);
  EXPECT_EQ(refused.body["code"], "wrong_score");
  EXPECT_EQ(problem_in(server.post("/playback", {{"replay", replay}})), "422 wrong_score");
  EXPECT_EQ(problem_in(server.post("/verify", "text")), "400 damaged");
}

TEST_F(Routes, PlaybackInPiecesEqualsPlaybackAtOnce) {
  const Json demo{{"game", "snake"}, {"preset", "classroom"}};
  const auto stretch = [&](Millis from, Millis to) {
    return server.post("/playback", {{"demo", demo}, {"from", from}, {"to", to}}).body;
  };
  const Json second = stretch(15'000, 40'000);
  Json first = stretch(0, 15'000);
  for (const char* key : {"frames", "inputs"}) {
    first[key].insert(first[key].end(), second[key].begin(), second[key].end());
    EXPECT_EQ(first[key], stretch(0, 40'000)[key]);
  }
  EXPECT_EQ(stretch(15'000, 15'000)["view"], second["view"]);
  EXPECT_EQ(stretch(5, 99'999'999)["to"], 5 + limits::playback_span_ms);
  EXPECT_EQ(stretch(99'999'999, 99'999'999)["view"]["ending"], "won");
}

TEST_F(Routes, PlaybackNeedsOneSourceAndAnOrderedSpan) {
  EXPECT_EQ(problem_in(server.post("/playback", Json::object())), "400 bad_request");
  EXPECT_EQ(problem_in(server.post("/playback", {{"run", "x"}, {"demo", 1}})), "400 bad_request");
  EXPECT_EQ(problem_in(server.post("/playback", {{"run", "x"}, {"from", 9}, {"to", 8}})),
            "400 bad_request");
  EXPECT_EQ(problem_in(server.post("/playback", {{"run", "x"}})), "404 unknown_run");
}

TEST_F(Routes, PagesAndFilesComeFromTheBinary) {
  const Answer hall = server.request("GET", "/");
  EXPECT_THAT(hall.response.body, HasSubstr("<html"));
  EXPECT_THAT(hall.header("Content-Security-Policy"), HasSubstr("default-src 'self'"));
  EXPECT_EQ(server.request("GET", "/play/snake?preset=vast").response.body, hall.response.body);
  EXPECT_EQ(server.request("GET", "/nowhere").status, 404);
  EXPECT_EQ(problem_in(server.request("GET", "/nothing.js")), "404 not_found");
  EXPECT_EQ(server.request({"GET", "/", "", hall.header("ETag")}).status, 304);
}

TEST(ClientFolder, ServesNothingFromOutsideItself) {
  const ScratchFolder folder;
  std::filesystem::create_directory(folder / "client");
  ASSERT_FALSE(write_file(folder / "client/inside.js", "1"));
  ASSERT_FALSE(write_file(folder / "outside.js", "2"));
  const ClientFiles files(folder / "client");
  EXPECT_EQ(files.serve("/inside.js", {}).body, "1");
  EXPECT_EQ(files.serve("/../outside.js", {}).status, 404);
}

TEST(RouteRates, AWholeSchoolCanJoinAtOnceButAFloodCannot) {
  TestServer server(catalogue(), true);
  for (int i = 0; i < 300; ++i) ASSERT_EQ(server.start(server.connect())["type"], "started");
  for (int i = 300; i < limits::account_requests_per_address.burst; ++i)
    server.post("/players", "x");
  const Answer refused = server.post("/players", nullptr);
  EXPECT_EQ(problem_in(refused), "429 rate_limited");
  EXPECT_EQ(refused.header("Retry-After"), "1");
  EXPECT_EQ(
      server.request({.method = "POST", .target = "/api/v1/players", .address = "other"}).status,
      201);
  server.pass(1000);
  EXPECT_EQ(server.post("/players", nullptr).status, 201);
}

}  // namespace
}  // namespace tickproof::test
