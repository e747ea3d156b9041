file(GLOB sources CONFIGURE_DEPENDS *.cpp)

add_library(tickproof_protocol ${sources})
target_link_libraries(tickproof_protocol PUBLIC tickproof_replays PRIVATE fmt::fmt)
