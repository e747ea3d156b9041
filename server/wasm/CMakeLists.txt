# The WebAssembly module: the games, the verifier, the audit and one room. It is a project of its
# own, since it has another compiler. `./run build` builds it.
cmake_minimum_required(VERSION 3.22)
project(tickproof_wasm LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
get_filename_component(root ../.. ABSOLUTE)
include("${root}/sim/core/embed.cmake")
include("${root}/sim/core/unity.cmake")

# Links to the three libraries' headers, since the folder that has them has the host's libc too.
find_path(JSON_INCLUDE_DIR nlohmann/json.hpp PATHS /usr/include /usr/local/include REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h PATHS /usr/include /usr/local/include REQUIRED)
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/reader.h PATHS /usr/include /usr/local/include REQUIRED)
set(headers "${PROJECT_BINARY_DIR}/include")
file(MAKE_DIRECTORY "${headers}")
file(CREATE_LINK "${JSON_INCLUDE_DIR}/nlohmann" "${headers}/nlohmann" SYMBOLIC)
file(CREATE_LINK "${RAPIDJSON_INCLUDE_DIR}/rapidjson" "${headers}/rapidjson" SYMBOLIC)
file(CREATE_LINK "${XXHASH_INCLUDE_DIR}/xxhash.h" "${headers}/xxhash.h" SYMBOLIC)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS
  *.cpp "${root}/sim/*.cpp" "${root}/replays/*.cpp" "${root}/server/room/*.cpp")
# The other documents are the server's alone, and need fmt.
foreach(name audit_document client_messages records server_messages)
  list(APPEND sources "${root}/protocol/${name}.cpp")
endforeach()
file(GLOB game_files CONFIGURE_DEPENDS RELATIVE "${root}/sim/games" "${root}/sim/games/*/*.json")

add_executable(tickproof)
tickproof_add_by_folder(tickproof ${sources})
tickproof_embed(tickproof game_files "${root}/sim/games" ${game_files})
set_target_properties(tickproof PROPERTIES SUFFIX .wasm)
target_include_directories(tickproof PRIVATE "${root}")
target_include_directories(tickproof SYSTEM PRIVATE "${headers}")
target_compile_definitions(tickproof PRIVATE NDEBUG JSON_NO_IO)
target_compile_options(tickproof PRIVATE -Os -flto -mbulk-memory
  -Wall -Wextra -Wshadow -Wconversion -Wno-missing-field-initializers)
# With the stack first, running out of it is a trap and overwrites nothing.
target_link_options(tickproof PRIVATE -Os -flto -mexec-model=reactor
  LINKER:--strip-all,--stack-first,-z,stack-size=1048576,--max-memory=4294967296)
