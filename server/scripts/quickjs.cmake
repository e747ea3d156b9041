# Builds QuickJS, which runs scripted games.
cmake_path(SET default_quickjs NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../build/quickjs")
set(TICKPROOF_QUICKJS "${default_quickjs}" CACHE PATH "The source of QuickJS 2025-04-26")
if(TICKPROOF_QUICKJS STREQUAL default_quickjs)
  execute_process(COMMAND bash "${CMAKE_CURRENT_LIST_DIR}/fetch-quickjs.sh")
endif()
if(NOT EXISTS "${TICKPROOF_QUICKJS}/dtoa.c")
  message(FATAL_ERROR "apt could not fetch the source of QuickJS 2025-04-26. "
    "Unpack it from https://bellard.org/quickjs/ into ${TICKPROOF_QUICKJS}.")
endif()
find_path(TICKPROOF_ACORN acorn.mjs PATHS /usr/share/nodejs/acorn/dist REQUIRED
  DOC "The dist folder of Acorn 8")

set(quickjs_sources quickjs.c cutils.c dtoa.c libregexp.c libunicode.c)
list(TRANSFORM quickjs_sources PREPEND "${TICKPROOF_QUICKJS}/")
add_library(quickjs OBJECT ${quickjs_sources})
target_compile_definitions(quickjs PRIVATE _GNU_SOURCE NDEBUG CONFIG_VERSION="2025-04-26")
# Its own makefile has -fwrapv. A fused multiply-add would give other numbers than browsers do.
target_compile_options(quickjs PRIVATE -O2 -w -fwrapv -ffp-contract=off)
target_include_directories(quickjs SYSTEM INTERFACE "${TICKPROOF_QUICKJS}")

# Compiles into a target the JavaScript that js_runtime.cpp loads.
function(tickproof_embed_script_host target)
  set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  tickproof_embed(${target} script_host_files "${here}/../../web-client/script"
    host.js globals.js plain-data.js)
  tickproof_embed(${target} script_tool_files "${here}/js"
    check-drawing.js compile.js describe.js syntax.js)
  tickproof_embed(${target} acorn_files "${TICKPROOF_ACORN}" acorn.mjs)
endfunction()
