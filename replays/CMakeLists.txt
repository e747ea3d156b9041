file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)

add_library(tickproof_replays)
tickproof_add_by_folder(tickproof_replays ${sources})
target_link_libraries(tickproof_replays PUBLIC tickproof_sim)
