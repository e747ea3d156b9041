#include "replays/quick_reader.hpp"

#include "replays/reader.hpp"
#include "sim/core/random.hpp"
#include "tests/support/runs.hpp"

namespace tickproof::test {
namespace {

std::string replay_of(std::string_view game) {
  return write_replay(record(played_by_bots(spec_of(game, "quick"), 12'000)));
}

/// What the reader with a tree makes of the bytes: the replay written again, or why there is none.
std::string read_slowly(const std::string& bytes) {
  const auto document = parse_json(bytes);
  if (!document) return document.error().detail;
  const auto replay = read_parsed_replay(catalogue(), **document);
  return replay ? write_replay(*replay) : replay.error().failure.detail;
}

std::string read_quickly(const std::string& bytes, std::string_view within = {}) {
  const auto read = tickproof::read_quickly(catalogue(), bytes, within);
  return read ? write_replay(read->replay) : "";
}

TEST(QuickReader, TakesEveryGamesReplayAloneSortedOrInsideARequest) {
  for (const Descriptor* game : builtin_games()) {
    const std::string bytes = replay_of(game->id);
    EXPECT_EQ(read_quickly(bytes), bytes);
    EXPECT_EQ(read_quickly(Json::parse(bytes).dump(2)), bytes);
    const std::string request =
        R"({"inputs":[[1]],"other":{"inputs":[[2]]},"replay":)" + bytes + R"(,"ticket":"t"})";
    EXPECT_EQ(read_quickly(request, "replay"), bytes);
  }
}

TEST(QuickReader, LeavesAListOfTheSameNameInTheConfigAlone) {
  Json replay = Json::parse(replay_of("snake"));
  replay["config"]["inputs"] = R"([[1,0,"up"]])"_json;
  EXPECT_EQ(read_quickly(replay.dump()), read_slowly(replay.dump()));
}

TEST(QuickReader, GivesNothingOrWhatTheTreeGivesWhateverIsPutIntoAReplay) {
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
      const std::string quick = read_quickly(bytes);
      ++(quick.empty() ? left : taken);
      ASSERT_TRUE(quick.empty() || quick == read_slowly(bytes)) << bytes;
    }
  }
  EXPECT_GT(taken, 100);
  EXPECT_GT(left, 100);
}

}  // namespace
}  // namespace tickproof::test
