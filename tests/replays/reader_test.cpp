#include "replays/reader.hpp"

#include "sim/core/random.hpp"
#include "tests/support/runs.hpp"

namespace tickproof::test {
namespace {

std::string replay_of(std::string_view game) {
  return write_replay(record(played_by_bots(spec_of(game, "quick"), 12'000)));
}

/// The replay written again, or why there is none.
std::string described(const Result<Replay, Flaw>& replay) {
  return replay ? write_replay(*replay) : "refused: " + replay.error().failure.detail;
}

std::string from_tree(const std::string& bytes) {
  const auto document = parse_json(bytes);
  return described(document ? read_parsed_replay(catalogue(), **document) : Flaw{document.error()});
}

std::string from_stream(const std::string& bytes) {
  return described(read_replay(catalogue(), bytes));
}

TEST(ReplayReader, BuildsNoTreeForTheLongListsOfAnyGameAloneSortedOrInsideARequest) {
  for (const Descriptor* game : builtin_games()) {
    const std::string bytes = replay_of(game->id);
    EXPECT_EQ(from_stream(bytes), bytes);
    EXPECT_EQ(from_stream(Json::parse(bytes).dump(2)), bytes);

    ReplayReader reader(catalogue());
    const JsonDocument request = value_of(reader.parse(
        R"({"inputs":[[1]],"other":{"inputs":[[2]]},"replay":)" + bytes + R"(,"ticket":"t"})",
        "replay"));
    EXPECT_EQ((*request)["other"]["inputs"], R"([[2]])"_json);
    EXPECT_EQ((*request)["replay"]["inputs"], Json::array());
    EXPECT_EQ((*request)["replay"].value("checkpoints", Json::array()), Json::array());
    EXPECT_EQ(described(reader.read((*request)["replay"])), bytes);
  }
}

TEST(ReplayReader, TakesTheGameAfterTheInputs) {
  const std::string bytes = replay_of("snake");
  Json rest = Json::parse(bytes);
  rest.erase("game");
  std::string reordered = rest.dump();
  reordered.insert(reordered.size() - 1, R"(,"game":"snake")");
  EXPECT_EQ(from_stream(reordered), bytes);
}

TEST(ReplayReader, LeavesAListOfTheSameNameInTheConfigAlone) {
  Json replay = Json::parse(replay_of("snake"));
  replay["config"]["inputs"] = R"([[1,0,"up"]])"_json;
  EXPECT_EQ(from_stream(replay.dump()), from_tree(replay.dump()));
}

TEST(ReplayReader, GivesWhatTheTreeGivesWhateverIsPutIntoAReplay) {
  constexpr auto oddities = std::to_array<std::string_view>({"",
                                                             "0",
                                                             "1",
                                                             "-1",
                                                             "7",
                                                             "01",
                                                             "-0",
                                                             "-01",
                                                             "-",
                                                             "1e2",
                                                             " 1 ",
                                                             "1 1",
                                                             "1,",
                                                             R"("u\u0070")",
                                                             "\"up",
                                                             "2.0",
                                                             "2.5",
                                                             "4294967296",
                                                             "18446744073709551615",
                                                             "null",
                                                             "true",
                                                             "\"\"",
                                                             "\"up\"",
                                                             "\"inputs\"",
                                                             "[]",
                                                             "[[]]",
                                                             "{}",
                                                             "0,0",
                                                             "[0,0]",
                                                             "\"0000000000000000\""});
  Random random(Seed::from_text("oddities"), 0);
  int taken = 0;
  int left = 0;
  for (const char* game : {"snake", "memory", "pong"}) {
    const std::string whole = replay_of(game);
    const auto lists = static_cast<std::uint32_t>(whole.find("\"inputs\""));
    for (int round = 0; round < 1000; ++round) {
      const std::size_t near =
          lists + random.below(static_cast<std::uint32_t>(whole.size()) - lists);
      const std::size_t from = whole.find_last_of("[,:", near) + 1;
      std::string bytes = whole;
      bytes.replace(from, whole.find_first_of("],:}", from) - from,
                    oddities[random.below(oddities.size())]);
      const std::string streamed = from_stream(bytes);
      ++(streamed.starts_with("refused") ? left : taken);
      ASSERT_EQ(streamed, from_tree(bytes)) << bytes;
    }
  }
  EXPECT_GT(taken, 100);
  EXPECT_GT(left, 100);
}

}  // namespace
}  // namespace tickproof::test
