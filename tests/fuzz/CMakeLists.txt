# The libFuzzer targets, which `./run fuzz` builds with Clang. Each *_fuzzer.cpp is one.
cmake_minimum_required(VERSION 3.22)
project(tickproof_fuzz LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(fmt REQUIRED)

add_compile_options(-O1 -gline-tables-only -U__DEPRECATED -D_GLIBCXX_ASSERTIONS
  -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
add_link_options(-fsanitize=fuzzer,address,undefined)

get_filename_component(root ../.. ABSOLUTE)
foreach(library sim replays protocol)
  add_subdirectory("${root}/${library}" ${library})
endforeach()

add_library(harness OBJECT harness.cpp)
target_link_libraries(harness PUBLIC tickproof_protocol)
file(GLOB targets CONFIGURE_DEPENDS *_fuzzer.cpp)
foreach(source ${targets})
  get_filename_component(name "${source}" NAME_WE)
  add_executable(${name} "${source}")
  target_link_libraries(${name} PRIVATE harness)
endforeach()

include("${root}/server/scripts/quickjs.cmake")
# QuickJS shifts and adds in ways that UBSan reports, and that are not ours to mend.
target_compile_options(quickjs PRIVATE -fno-sanitize=undefined)
file(GLOB scripting CONFIGURE_DEPENDS "${root}/server/scripts/*.cpp")
target_sources(script_fuzzer PRIVATE ${scripting})
tickproof_embed_script_host(script_fuzzer)
target_link_libraries(script_fuzzer PRIVATE quickjs)
