find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(spdlog REQUIRED)

set(TICKPROOF_TEST_FILES "." CACHE STRING "A pattern for the paths of the test files to build")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
list(FILTER sources INCLUDE REGEX "${TICKPROOF_TEST_FILES}")
file(GLOB support CONFIGURE_DEPENDS support/*.cpp server/simulation/world.cpp)

add_library(test_cases OBJECT)
tickproof_add_by_folder(test_cases ${sources} ${support})
target_compile_definitions(test_cases PRIVATE TICKPROOF_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# The tests' own code is not what is slow, and it compiles three times as fast unoptimised.
target_compile_options(test_cases PRIVATE -O0)
target_precompile_headers(test_cases PRIVATE <gmock/gmock.h> <nlohmann/json.hpp> <rapidcheck.h>)
target_link_libraries(test_cases PUBLIC
  tickproof_server GTest::gmock rapidcheck Boost::headers fmt::fmt SQLiteCpp spdlog::spdlog PkgConfig::sodium)

# The linker keeps the first copy of each template that it meets. With the libraries first, that is
# the optimised one, which is the code that ships.
add_executable(tickproof_tests
  $<TARGET_OBJECTS:tickproof_sim> $<TARGET_OBJECTS:tickproof_replays>
  $<TARGET_OBJECTS:tickproof_protocol> $<TARGET_OBJECTS:tickproof_server>)
target_link_libraries(tickproof_tests PRIVATE test_cases)

# For comparing this build with the WebAssembly one.
add_executable(tickproof_bot_runs portability/bot_runs.cpp)
target_link_libraries(tickproof_bot_runs PRIVATE tickproof_replays)

# Built only by `./run bench`.
find_package(benchmark QUIET)
if(benchmark_FOUND)
  file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.cpp)
  add_executable(tickproof_bench EXCLUDE_FROM_ALL ${benchmarks})
  target_link_libraries(tickproof_bench PRIVATE tickproof_server benchmark::benchmark_main)
endif()
file(GLOB load CONFIGURE_DEPENDS bench/load/*.cpp)
add_executable(tickproof_load EXCLUDE_FROM_ALL ${load})
target_link_libraries(tickproof_load PRIVATE tickproof_server fmt::fmt)

include(GoogleTest)
gtest_discover_tests(tickproof_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 300)

# The server's tests again, in one process so that they share one PostgreSQL. Two of them live
# through weeks, in which the calendar would ask it something every ten seconds.
if(TICKPROOF_TEST_FILES STREQUAL ".")
  add_test(NAME ServerOnPostgres COMMAND tickproof_tests --gtest_brief=1 tests/server/
    --gtest_filter=-Repeats.ADailyEventHasOne*:FreshMaps.TheDailyChallenge*)
  set_tests_properties(ServerOnPostgres PROPERTIES
    ENVIRONMENT "TEST_STORE=postgres;SIMULATION_SEEDS=1" TIMEOUT 1200 COST 1000)
endif()
