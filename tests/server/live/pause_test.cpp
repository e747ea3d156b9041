#include "replays/verifier.hpp"
#include "server/base/limits.hpp"
#include "tests/support/test_server.hpp"

namespace tickproof::test {
namespace {

using limits::countdown_ms;
using limits::minute_ms;

class Pauses : public testing::Test {
 protected:
  void play_until(Millis t, Json start = Json::object()) {
    started = server.start(*client, std::move(start));
    client->say(go);
    server.pass(t);
    client->heard();
  }

  Json reconnect(const Json& options = Json::object()) {
    client = &server.connect(1);
    return client->resume(started, options);
  }

  Millis clock() { return only(client->say(ping), "pong")["t"]; }
  Json finish() { return only(client->say({{"type", "quit"}}), "ended"); }

  TestServer server;
  Client* client = &server.connect();
  Json started;
  const Json go = {{"type", "go"}};
  const Json pause = {{"type", "pause"}};
  const Json ping = {{"type", "ping"}, {"id", 1}};
};

TEST_F(Pauses, APauseTakesBackWhatItsPlayerHadNotSeenAndEndsWithACountdown) {
  play_until(500);
  const Json paused = only(client->say({{"type", "pause"}, {"at", 450}}), "paused");
  EXPECT_EQ(paused["t"], 450);
  EXPECT_EQ(paused["view"]["body"][0], "[15,12]"_json);
  EXPECT_EQ(paused["cause"], "asked");
  EXPECT_EQ(paused["pauses_left"], 1);
  server.pass(minute_ms);
  EXPECT_EQ(clock(), 450);

  EXPECT_EQ(client->say(go), R"([{"type":"countdown","t":450,"countdown_ms":3000}])"_json);
  server.pass(countdown_ms + 29);
  EXPECT_EQ(client->heard(), Json::array());
  server.pass(1);
  EXPECT_EQ(client->heard()[0]["events"], R"([[480,"moved",16,12,0]])"_json);
}

TEST_F(Pauses, APauseGoesBackNoFurtherThanAnInputCould) {
  play_until(1000);
  EXPECT_EQ(client->say({{"type", "pause"}, {"at", 0}})[0]["t"], 1000 - limits::display_buffer_ms);
}

TEST_F(Pauses, ALostSocketStopsTheGameAndAnInputInFlightAppliesOnce) {
  play_until(700);
  client->hang_up();
  server.pass(limits::seat_kept_ms - 1);
  const Json resumed = reconnect();
  EXPECT_EQ(resumed["t"], 600);
  EXPECT_EQ(resumed["countdown_ms"], countdown_ms);
  EXPECT_EQ(resumed["pauses_left"], 1);
  const Json turn = R"({"type":"input","seq":1,"act":["up"],"at":590})"_json;
  EXPECT_EQ(client->say(turn)[0]["ack"], 1);
  client->say(turn);
  server.pass(countdown_ms + 120);
  EXPECT_EQ(client->heard()[0]["events"], R"([[720,"moved",17,11,0]])"_json);
  finish();
  EXPECT_EQ(server.replay(started)["inputs"], R"([[600,0,"up"]])"_json);
  EXPECT_EQ(server.replay(started)["pauses"], "[600]"_json);
}

TEST_F(Pauses, TheThirdUnranksByKeyOrByLeavingAndTheReplaySaysSo) {
  for (const std::string ways : {"kk", "ll", "kl", "kkk", "lll", "klk"}) {
    SCOPED_TRACE(ways);
    play_until(0);
    for (const char way : ways) {
      server.pass(150);
      if (way == 'k') {
        client->say(pause);
        client->say(go);
      } else {
        client->hang_up();
        reconnect();
      }
      server.pass(countdown_ms);
    }
    const Json ended = finish();
    EXPECT_EQ(ended["pauses"], ways.size());
    EXPECT_EQ(ended["ranked"][0], ways.size() < 3);
    EXPECT_EQ(server.run(started)["board"].is_null(), ways.size() == 3);
    EXPECT_EQ(server.post("/verify", server.replay(started)).body["ranked"], ended["ranked"]);
  }
}

TEST_F(Pauses, AGamesOwnPausesCountWithTheRest) {
  play_until(100, {{"game", "pong"}});
  for (const char* verb : {"pause", "resume", "pause", "resume"}) client->input({verb});
  EXPECT_EQ(only(client->say(pause), "paused")["pauses_left"], -1);
}

TEST_F(Pauses, NoneCountsDuringACountdownOrWhileNothingMoves) {
  play_until(200);
  client->say(pause);
  for (int i = 0; i < 5; ++i) {
    client->say(go);
    server.pass(countdown_ms - 1);
    client->say(pause);
  }
  EXPECT_EQ(finish()["pauses"], 1);

  play_until(10'000, {{"game", "simon"}});
  EXPECT_EQ(client->say(pause)[0]["pauses_left"], 2);
}

TEST_F(Pauses, NeitherInputsNorShortReturnsProlongOne) {
  play_until(200);
  EXPECT_EQ(client->say(pause)[0]["ends_in_ms"], limits::idle_run_ms);
  server.pass(limits::idle_run_ms - 1);
  client->input({"up"});
  client->say(go);
  EXPECT_EQ(client->say(pause)[0]["ends_in_ms"], 1);
  server.pass(1);
  EXPECT_EQ(only(client->heard(), "ended")["t"], 200);
}

TEST_F(Pauses, OneByKeyOutlastsTheSocketAndWaitsForGo) {
  play_until(200);
  client->say(pause);
  client->hang_up();
  server.pass(2 * limits::seat_kept_ms);
  const Json resumed = reconnect();
  EXPECT_EQ(resumed["paused"], true);
  EXPECT_EQ(resumed["pauses_left"], 1);
  server.pass(minute_ms);
  EXPECT_EQ(clock(), 200);
}

TEST_F(Pauses, WhereTimeIsScoredTheClockRunsOn) {
  for (const char* game : {"reaction", "typing", "memory"}) {
    play_until(100, {{"game", game}});
    EXPECT_EQ(started["pauses_left"], nullptr);
    EXPECT_EQ(client->say(pause)[0]["code"], "cannot_pause");
    client->hang_up();
    server.pass(5000);
    EXPECT_EQ(reconnect()["t"], 5100) << game;
    EXPECT_EQ(finish()["pauses"], 0);
  }
}

TEST_F(Pauses, ASpectatorIsToldAndARunThatIsLeftIsNotOnShow) {
  play_until(300);
  Client& watcher = server.connect();
  watcher.say({{"type", "watch"}, {"run", started["run"]}});
  client->hang_up();
  EXPECT_EQ(only(watcher.heard(), "paused")["cause"], "away");
  EXPECT_EQ(server.get("/playing").body["size"], 0);
  reconnect();
  EXPECT_EQ(watcher.heard(), R"([{"type":"countdown","t":200,"countdown_ms":3000}])"_json);
  EXPECT_EQ(server.get("/playing").body["size"], 1);
}

TEST_F(Pauses, SilencePausesOnlyForAClientThatPromisedAHeartbeat) {
  play_until(0, {{"preset", "vast"}});
  server.pass(5000);
  EXPECT_EQ(only(client->heard(), "paused"), nullptr);
  finish();

  play_until(0, {{"preset", "vast"}, {"heartbeat", true}});
  for (int beat = 0; beat < 8; ++beat) {
    server.pass(limits::heartbeat_silence_ms - 1);
    EXPECT_EQ(only(client->say(ping), "paused"), nullptr);
  }
  server.pass(limits::heartbeat_silence_ms);
  EXPECT_EQ(only(client->heard(), "paused")["cause"], "away");
  EXPECT_EQ(only(client->say(ping), "countdown")["countdown_ms"], countdown_ms);
}

TEST_F(Pauses, OneForSilenceBeginsWhereThePlayerWasCutOff) {
  play_until(600, {{"preset", "vast"}, {"heartbeat", true}});
  client->say(ping);
  server.pass(5000);
  EXPECT_EQ(only(client->heard(), "paused")["t"],
            600 + limits::heartbeat_ms - limits::display_buffer_ms);
}

TEST_F(Pauses, ACrashInAShortSilenceIsTakenBack) {
  play_until(900, {{"heartbeat", true}});
  client->say(ping);
  server.pass(350);
  client->say(ping);
  server.pass(2 * limits::heartbeat_ms);
  const Json heard = client->heard();
  EXPECT_THAT(heard.dump(), HasSubstr(R"([1560,"crashed")"));
  EXPECT_EQ(only(heard, "paused")["t"], 1400);
  client->input({"up"}, 1357);
  server.pass(countdown_ms + 40);
  EXPECT_EQ(client->heard().back()["events"], R"([[1440,"moved",23,11,0]])"_json);
}

TEST_F(Pauses, WithNoneLeftSuchACrashStandsAndRanks) {
  play_until(0, {{"heartbeat", true}});
  for (int pauses = 0; pauses < limits::run_pauses; ++pauses) {
    server.pass(400);
    client->say(pause);
    client->say(go);
    server.pass(countdown_ms);
  }
  server.pass(5000);
  const Json ended = only(client->heard(), "ended");
  EXPECT_EQ(ended["t"], 1560);
  EXPECT_EQ(ended["ranked"][0], true);
}

TEST_F(Pauses, KeepingQuietShortOfOneBuysNoLongerWindow) {
  play_until(limits::heartbeat_silence_ms - 1, {{"heartbeat", true}});
  client->input({"up"}, 0);
  finish();
  EXPECT_EQ(server.replay(started)["inputs"][0][0], 999 - limits::display_buffer_ms);
}

TEST_F(Pauses, AFrozenServerTakesNoTimeFromAnybody) {
  for (const char* game : {"snake", "typing"}) {
    play_until(600, {{"game", game}, {"heartbeat", true}});
    server.clock.now += minute_ms;
    server.settle();
    const Json heard = client->heard();
    EXPECT_EQ(only(heard, "paused")["cause"], "server");
    EXPECT_EQ(only(heard, "countdown")["t"], 600) << game;
    EXPECT_EQ(finish()["pauses"], 0);
  }
}

TEST(PausesInAReplay, MustBeInOrderAndWithinTheRun) {
  Match match = start("snake", "a");
  match.advance_to(500);
  Json replay = Json::parse(write_replay(record(match)));
  const auto code_for = [&](const Json& pauses) {
    replay["pauses"] = pauses;
    const Verdict verdict = verify(catalogue(), replay.dump());
    return verdict ? "valid" : verdict.error().failure.code;
  };
  EXPECT_EQ(code_for("[0,0,500]"_json), "valid");
  for (const Json& bad : R"([[501],[2,1],[-1],[1.5],["1"],[[1]],3])"_json) {
    EXPECT_EQ(code_for(bad), "damaged") << bad;
  }
  EXPECT_EQ(code_for(std::vector(limits::replay_pauses + 1, 0)), "too_large");
}

TEST(ClockRules, NoRealTimeGameIsUntimed) {
  for (const Descriptor* game : builtin_games()) {
    EXPECT_FALSE(game->real_time && game->clock == ClockRule::untimed) << game->id;
    EXPECT_FALSE(game->plays_out && game->clock != ClockRule::untimed) << game->id;
  }
}

}  // namespace
}  // namespace tickproof::test
