#include <filesystem>

#include "replays/reader.hpp"
#include "replays/verifier.hpp"
#include "server/base/files.hpp"
#include "sim/core/limits.hpp"
#include "tests/support/runs.hpp"

namespace tickproof::test {
namespace {

void expect_exact(const std::string& path, const Descriptor& game, int rules) {
  SCOPED_TRACE(path);
  const auto replay = read_replay(catalogue(), value_of(read_file(path, limits::replay_bytes)));
  const Verdict verdict = verify(replay);
  ASSERT_TRUE(verdict) << verdict.error().failure.detail;
  EXPECT_EQ(replay->spec.game, &game);
  EXPECT_EQ(replay->spec.rules, rules);
  EXPECT_EQ(replay->digest, verdict->position().digest());
}

// If this fails, the rules have changed. Give the change a new rules number; never touch the files.
TEST(Golden, EveryRulesNumberOfEveryGameHasReplaysAndTheyStillVerify) {
  for (const Descriptor* game : builtin_games()) {
    for (int rules = 1; rules <= game->rules; ++rules) {
      const auto folder = std::filesystem::path(TICKPROOF_SOURCE_DIR "/replays/golden") / game->id /
                          std::to_string(rules);
      ASSERT_FALSE(std::filesystem::is_empty(folder)) << folder;
      for (const auto& file : std::filesystem::directory_iterator(folder)) {
        expect_exact(file.path(), *game, rules);
      }
    }
  }
}

}  // namespace
}  // namespace tickproof::test
