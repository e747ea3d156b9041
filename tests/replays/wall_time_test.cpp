#include "replays/wall_time.hpp"

#include <fmt/chrono.h>

#include "tests/support/runs.hpp"

namespace tickproof::test {
namespace {

std::string in_utc(std::string_view text) {
  const auto written = read_written_time(text);
  if (!written) return "refused";
  return written->offset_ms ? rfc3339(written->local - *written->offset_ms) : "local";
}

TEST(WallTime, IsWrittenAsTheCLibraryWouldAndReadBack) {
  // A step that is no whole number of days, over three centuries and their leap years.
  for (WallTime when = 0; when < 10'000'000'000'000; when += 987'654'321) {
    const std::string text = rfc3339(when);
    ASSERT_EQ(text,
              fmt::format("{:%Y-%m-%dT%H:%M:%S}.{:03}Z", fmt::gmtime(when / 1000), when % 1000));
    ASSERT_EQ(in_utc(text), text);
  }
}

TEST(WallTime, TakesWhatOtherProgramsWrite) {
  EXPECT_EQ(in_utc("2026-03-01T09:30:00+05:45"), "2026-03-01T03:45:00.000Z");
  EXPECT_EQ(in_utc("2026-02-28t23:30:00.123456789-01:00"), "2026-03-01T00:30:00.123Z");
  EXPECT_EQ(in_utc("2028-02-29 09:30z"), "2028-02-29T09:30:00.000Z");
  EXPECT_EQ(in_utc("2026-03-01T09:30:00.5Z"), "2026-03-01T09:30:00.500Z");
  EXPECT_EQ(in_utc("2026-03-01T09:30:00+0100"), "2026-03-01T08:30:00.000Z");
  EXPECT_EQ(in_utc("2026-03-01T09:30"), "local");
}

TEST(WallTime, RefusesWhatIsNoTime) {
  for (const char* text :
       {"", "tomorrow", "2026-03-01", "2026-02-29T09:30Z", "2100-02-29T09:30Z", "2026-13-01T09:30Z",
        "2026-04-31T09:30Z", "2026-03-01T24:00Z", "2026-3-1T09:30Z", "2026-03-01T09:30:00.Z",
        "2026-03-01T09:30Z ", "2026-03-01T09:30+1", "1969-12-31T23:59Z", "01/03/2026 09:30"}) {
    EXPECT_EQ(in_utc(text), "refused") << text;
  }
}

}  // namespace
}  // namespace tickproof::test
