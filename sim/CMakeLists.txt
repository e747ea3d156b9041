include(core/embed.cmake)
include(core/unity.cmake)

# Sources are globbed so that a new game needs no line here.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB game_files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/games" games/*/*.json)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)

add_library(tickproof_sim)
tickproof_add_by_folder(tickproof_sim ${sources})
tickproof_embed(tickproof_sim game_files "${CMAKE_CURRENT_SOURCE_DIR}/games" ${game_files})
get_filename_component(root .. ABSOLUTE)
target_include_directories(tickproof_sim PUBLIC "$<BUILD_INTERFACE:${root}>")
# A fused multiply-add rounds differently, and script/math.cpp must give the same bits everywhere.
target_compile_options(tickproof_sim PRIVATE -ffp-contract=off)
target_compile_features(tickproof_sim INTERFACE cxx_std_20)
target_include_directories(tickproof_sim SYSTEM PRIVATE
  "${XXHASH_INCLUDE_DIR}" "${RAPIDJSON_INCLUDE_DIR}")
target_link_libraries(tickproof_sim PUBLIC nlohmann_json::nlohmann_json)
