# Builds sim/ and replays/ alone, so that `./run test` can check the golden replays under each
# compiler and optimisation level without building the server again.
cmake_minimum_required(VERSION 3.22)
project(tickproof_portability LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
find_package(nlohmann_json 3.11 REQUIRED)

get_filename_component(root ../.. ABSOLUTE)
add_subdirectory("${root}/sim" sim)
add_subdirectory("${root}/replays" replays)

add_executable(verify_files verify_files.cpp)
target_link_libraries(verify_files PRIVATE tickproof_replays)
