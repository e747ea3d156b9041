#include <gmock/gmock.h>
#include <spdlog/spdlog.h>

#include <cstdlib>

namespace {

/// A filter for the test suites whose files have this in their paths.
std::string suites_under(const std::string& folder) {
  std::string filter;
  const testing::UnitTest& all = *testing::UnitTest::GetInstance();
  for (int i = 0; i < all.total_test_suite_count(); ++i) {
    const testing::TestSuite& suite = *all.GetTestSuite(i);
    if (std::string_view(suite.GetTestInfo(0)->file()).find(folder) != std::string_view::npos) {
      filter += std::string(suite.name()) + ".*:";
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
  const std::vector<std::string> folders(argv + 1, argv + argc);
  if (folders.empty()) return RUN_ALL_TESTS();

  std::string filter;
  for (const std::string& folder : folders) filter += suites_under(folder);
  // A filter that was given can still leave some out.
  if (GTEST_FLAG_GET(filter).starts_with('-')) filter += GTEST_FLAG_GET(filter);
  GTEST_FLAG_SET(filter, filter);
  const int status = RUN_ALL_TESTS();
  return testing::UnitTest::GetInstance()->test_to_run_count() == 0 ? EXIT_FAILURE : status;
}
