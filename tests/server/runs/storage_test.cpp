#include "server/base/limits.hpp"
#include "sim/core/notation.hpp"
#include "tests/support/test_tournament.hpp"

namespace tickproof::test {
namespace {

class Storage : public testing::Test {
 protected:
  std::int64_t number(const std::string& query) {
    return server.store().read([&](Transaction& db) {
      return db.one(query, {}, [](const Row& row) { return row.integer("n"); }).value_or(-1);
    });
  }
  std::int64_t rows_in(const std::string& table) {
    return number("SELECT count(*) AS n FROM " + table);
  }

  /// A run of Paddles that only aims, once every `apart` ms.
  static Json aiming(const Json& ticket, std::size_t inputs, Millis apart) {
    Match match = *Match::start(spec_of("pong", text_of(ticket["seed"]), ticket["config"]));
    const Action aim = *parse_action(*match.spec().game, Json{"aim", 100});
    for (std::size_t i = 0; i < inputs; ++i) {
      match.advance_to(static_cast<Millis>(i) * apart);
      EXPECT_FALSE(match.act(player_seat, aim));
    }
    match.quit();
    return Json::parse(write_replay(record(match)));
  }

  void leave_only(std::int64_t bytes) {
    server.services().quota.charge({text_of(ada["id"]), ""},
                                   limits::stored_bytes_per_account.burst - bytes);
  }

  TestServer server{catalogue(), true};
  Json ada = server.sign_up("Ada");
};

TEST_F(Storage, AReplayIsStoredCompressedAndOneFromBeforeStaysAsItIs) {
  const Json ticket = server.take_ticket(ada);
  const Json replay = replay_on(ticket, 100);
  const Json receipt = server.submit(ada, ticket, replay).body;
  EXPECT_LT(number("SELECT length(body) + length(packed) AS n FROM replays"),
            replay.dump().size() / 2);
  EXPECT_EQ(server.replay(receipt), replay);

  server.tamper("UPDATE replays SET packed = NULL, body = '" + replay.dump() + "'");
  EXPECT_EQ(server.replay(receipt), replay);
  EXPECT_EQ(server.post("/playback", {{"run", receipt["run"]}}).body["scores"], Json{100});
}

TEST(PackedText, ComesBackInPartsOfAnySizeAndTellsOfDamage) {
  std::string text;
  for (int i = 0; text.size() < 300'000; ++i) text += std::to_string(i * i);
  for (const std::size_t most : {1000U, 65'536U, 1'000'000U}) {
    Unpacker parts(pack(text));
    std::string whole;
    for (std::string part = parts.next(most); !part.empty(); part = parts.next(most)) {
      EXPECT_LE(part.size(), most);
      whole += part;
    }
    EXPECT_EQ(whole, text);
  }
  PackedText cut = pack(text);
  cut.bytes.resize(cut.bytes.size() / 2);
  EXPECT_THROW(unpack(cut), StoreError);
  EXPECT_THROW(Unpacker(cut).next(text.size()), StoreError);
}

TEST_F(Storage, ARealTimeRunWithMoreInputsThanAnyBotMakesIsRefusedByName) {
  const Json ticket = server.take_ticket(ada, {{"game", "pong"}});
  const Answer refused =
      server.submit(ada, ticket, aiming(ticket, limits::inputs_per_second + 1, 0));
  EXPECT_EQ(problem_in(refused), "422 too_dense");
  EXPECT_EQ(refused.body["limit"], "inputs_per_second");
  EXPECT_EQ(server.submit(ada, ticket, aiming(ticket, limits::inputs_per_second + 1, 1)).status,
            201);
}

TEST_F(Storage, AnAccountOverItsQuotaIsToldHowLongToWaitAndLosesNothing) {
  const Json first = server.take_ticket(ada);
  const Json second = server.take_ticket(ada);
  server.pass(limits::minute_ms);
  leave_only(100);
  EXPECT_EQ(server.submit(ada, first, replay_on(first, 20)).status, 201);

  const Answer refused = server.submit(ada, second, replay_on(second, 20));
  EXPECT_EQ(problem_in(refused), "429 rate_limited");
  EXPECT_EQ(refused.body["limit"], "stored_bytes");
  EXPECT_EQ(server.post("/tournaments", snake_hour(), ada["token"]).body["limit"], "stored_bytes");
  EXPECT_EQ(server.start(server.connect(), {{"token", ada["token"]}})["limit"], "stored_bytes");
  EXPECT_EQ(server.submit_score(server.sign_up(), 1)["score"], 1);
  EXPECT_THAT(server.request("GET", "/metrics", nullptr, admin_token).response.body,
              testing::HasSubstr("\ntickproof_refusals_total{limit=\"stored_bytes\"} 3\n"));

  server.pass(std::stoi(refused.header("Retry-After")) * limits::second_ms);
  EXPECT_EQ(server.submit(ada, second, replay_on(second, 20)).status, 201);
}

TEST_F(Storage, ALiveRunWhoseInputsUseUpTheQuotaEndsWithWhatItHas) {
  Client& client = server.connect();
  const Json started = server.start(client, {{"game", "vault"}, {"token", ada["token"]}});
  leave_only(-100'000);
  client.input({"say", 101});
  client.input({"say", 102});
  server.pass(limits::second_ms);
  EXPECT_EQ(server.run(started)["reason"], "quit");
  EXPECT_FALSE(server.replay(started)["inputs"].empty());
}

TEST_F(Storage, AWeekOfDailyBotContestsMeetsNoQuota) {
  // One long run's real cost is measured, and then charged for every other attempt of thirty bots
  // that each play thirteen games twenty times a day, all at once and from one address.
  const Json ticket = server.take_ticket(ada);
  const Json replay = replay_on(ticket, 150);
  server.pass(limits::minute_ms);
  server.submit(ada, server.take_ticket(ada), Json::object());
  server.submit(ada, ticket, replay);
  StorageQuota& quota = server.services().quota;
  std::int64_t cost = limits::stored_bytes_per_account.burst;
  for (const Payer payer{text_of(ada["id"]), ""}; !quota.check(payer); cost -= 1000)
    quota.charge(payer, 1000);
  ASSERT_GT(cost, 5000);

  for (int day = 0; day < 7; ++day, server.clock.now += limits::day_ms) {
    for (int run = 0; run < 30 * 13 * 20; ++run) {
      const Payer bot{std::to_string(run % 30), "the contest's machine"};
      ASSERT_FALSE(quota.check(bot));
      quota.charge(bot, cost);
    }
  }
}

TEST_F(Storage, ALongRosterIsCheckedWholeAndThenStoredWhole) {
  const auto names_from = [](int first) {
    Json names = Json::array();
    while (names.size() < 2500) names.push_back("Pupil " + std::to_string(first++));
    return names;
  };
  const TestTournament contest(server, snake_hour({{"roster", names_from(0)}}));
  EXPECT_EQ(contest.made["size"], 2500);
  Json clashing = names_from(3000);
  clashing.push_back("Pupil 2499");
  EXPECT_EQ(problem_in(contest.order("/entrants", {{"names", clashing}})), "409 name_taken");
  EXPECT_EQ(contest.order("/entrants", {{"names", names_from(3000)}}).body["size"], 5000);
  EXPECT_EQ(rows_in("entrants"), 5000);
}

TEST_F(Storage, ALargeAccountVanishesAtOnceAndIsErasedInBatches) {
  std::vector<Json> receipts;
  while (receipts.size() < 350) receipts.push_back(server.submit_score(ada, 0));
  server.retention_loop.stalled = true;
  EXPECT_EQ(server.request("DELETE", "/api/v1/players/me", nullptr, ada["token"]).status, 204);
  EXPECT_GT(rows_in("runs"), 200);
  for (const Json& receipt : receipts) ASSERT_EQ(server.replay(receipt)["code"], "unknown_run");
  EXPECT_EQ(server.get("/players/" + text_of(ada["id"])).status, 404);
  EXPECT_EQ(server.get("/leaderboards/snake?kind=submitted").body["size"], 0);
  EXPECT_EQ(problem_in(server.post("/tickets", {{"game", "snake"}}, ada["token"])),
            "401 unauthorized");
  EXPECT_EQ(server.sign_up("Ada")["name"], "Ada");

  server.restart();
  server.settle();
  EXPECT_GT(rows_in("runs"), 100);
  server.pass(limits::second_ms);
  EXPECT_EQ(rows_in("runs") + rows_in("replays") + rows_in("tickets"), 0);
  EXPECT_EQ(rows_in("players"), 1);
}

TEST_F(Storage, ALargeTournamentVanishesAtOnceAndIsErasedInBatches) {
  const TestTournament contest(
      server, snake_hour({{"attempts", 100}, {"play", "submitted"}, {"visibility", "code"}}));
  std::vector<Json> receipts;
  for (const char* name : {"Bo", "Cy", "Di"}) {
    const Json player = contest.enter(name);
    for (int attempt = 0; attempt < 100; ++attempt) {
      const Json ticket = server.take_ticket(player, {{"tournament", contest.id}});
      receipts.push_back(server.submit(player, ticket, replay_on(ticket, 0)).body);
    }
  }
  const std::int64_t others = rows_in("tournaments") - 1;
  server.retention_loop.stalled = true;
  server.request("DELETE", "/api/v1/tournaments/" + contest.id, nullptr,
                 contest.organiser["token"]);
  EXPECT_GT(rows_in("runs"), 100);
  EXPECT_EQ(server.get("/tournaments/" + contest.id).status, 404);
  for (const Json& receipt : receipts) ASSERT_EQ(server.run(receipt)["code"], "unknown_run");

  server.retention_loop.stalled = false;
  server.pass(limits::second_ms);
  EXPECT_EQ(rows_in("runs") + rows_in("tickets") + rows_in("attempts") + rows_in("entrants"), 0);
  EXPECT_EQ(rows_in("tournaments"), others);
}

}  // namespace
}  // namespace tickproof::test
