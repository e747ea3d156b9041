#include <gmock/gmock.h>
#include <spdlog/spdlog.h>

#include <cstdlib>

namespace {

/// A filter for the tests whose files have this in their paths.
std::string tests_under(const std::string& path) {
  std::string filter;
  const testing::UnitTest& all = *testing::UnitTest::GetInstance();
  for (int i = 0; i < all.total_test_suite_count(); ++i) {
    const testing::TestSuite& suite = *all.GetTestSuite(i);
    for (int j = 0; j < suite.total_test_count(); ++j) {
      const testing::TestInfo& test = *suite.GetTestInfo(j);
      if (std::string_view(test.file()).find(path) != std::string_view::npos) {
        filter += std::string(suite.name()) + "." + test.name() + ":";
      }
    }
  }
  return filter;
}

}  // namespace

int main(int argc, char** argv) {
  // Property tests draw the same cases on every run, unless RC_PARAMS asks for others.
  setenv("RC_PARAMS", "seed=1", 0);
  spdlog::set_level(spdlog::level::off);
  testing::InitGoogleMock(&argc, argv);
  const std::vector<std::string> paths(argv + 1, argv + argc);
  if (paths.empty()) return RUN_ALL_TESTS();

  std::string filter;
  for (const std::string& path : paths) filter += tests_under(path);
  // A filter that was given can still leave some out.
  if (GTEST_FLAG_GET(filter).starts_with('-')) filter += GTEST_FLAG_GET(filter);
  GTEST_FLAG_SET(filter, filter);
  const int status = RUN_ALL_TESTS();
  return testing::UnitTest::GetInstance()->test_to_run_count() == 0 ? EXIT_FAILURE : status;
}
