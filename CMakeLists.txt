cmake_minimum_required(VERSION 3.22)
project(tickproof VERSION 0.1.0 LANGUAGES C CXX)

option(TICKPROOF_TESTS "Build the tests, which need GoogleTest and RapidCheck" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

include(server/scripts/quickjs.cmake)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  # Its optimiser raises these wrongly, inside std::variant and std::string.
  add_compile_options(-Wno-maybe-uninitialized -Wno-array-bounds)
endif()

find_package(nlohmann_json 3.11 REQUIRED)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)

# Links point one way: sim <- replays <- protocol <- server.
add_subdirectory(sim)
add_subdirectory(replays)
add_subdirectory(protocol)
add_subdirectory(server)

include(server/deploy/cmake/install.cmake)
include(server/deploy/cmake/package.cmake)

if(TICKPROOF_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
