cmake_minimum_required(VERSION 3.22)
project(verifier LANGUAGES CXX)

find_package(tickproof 0.1 REQUIRED COMPONENTS replays)

add_executable(verifier main.cpp)
target_link_libraries(verifier PRIVATE tickproof::replays)
