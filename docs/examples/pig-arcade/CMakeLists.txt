cmake_minimum_required(VERSION 3.22)
project(pig_arcade LANGUAGES CXX)

include(CTest)
find_package(tickproof 0.1 REQUIRED COMPONENTS server)

add_library(pig pig.cpp)
tickproof_embed(pig pig_files . pig.json)
target_link_libraries(pig PUBLIC tickproof::sim)

add_executable(pig-arcade main.cpp)
tickproof_embed(pig-arcade pig_client_files client games/pig/game.js)
target_link_libraries(pig-arcade PRIVATE pig tickproof::server)

if(BUILD_TESTING)
  find_package(tickproof REQUIRED COMPONENTS conformance)
  add_executable(pig_tests pig_test.cpp)
  target_link_libraries(pig_tests PRIVATE pig tickproof::conformance GTest::gmock_main)
  add_test(NAME pig_tests COMMAND pig_tests)
endif()
