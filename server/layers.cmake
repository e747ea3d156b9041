# tickproof_layer(FOLDER [USES FOLDERS...] [LINKS LIBRARIES...]) makes a folder of server/ a target.
# A layer can use only layers that are declared before it, so there can be no cycle. The build runs
# this same file as a script, to fail on an include of any other folder.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  macro(tickproof_check_includes folder)
    cmake_parse_arguments(layer "" "" "USES;LINKS" ${ARGN})
    set(visible_from_${folder} ${folder})
    foreach(lower IN LISTS layer_USES)
      if(NOT visible_from_${lower} OR lower STREQUAL "${folder}")
        message(FATAL_ERROR "The layer ${folder} uses ${lower}, which is not declared before it.")
      endif()
      list(APPEND visible_from_${folder} ${visible_from_${lower}})
    endforeach()

    file(GLOB layer_files CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.hpp)
    add_custom_command(
      OUTPUT ${folder}.checked
      COMMAND "${CMAKE_COMMAND}" "-Dfolder=${CMAKE_CURRENT_SOURCE_DIR}/${folder}"
              "-Dvisible=${visible_from_${folder}}" -P "${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake"
      COMMAND "${CMAKE_COMMAND}" -E touch ${folder}.checked
      DEPENDS ${layer_files} layers.cmake CMakeLists.txt
      COMMENT "Checking the includes of server/${folder}"
      VERBATIM)
    add_custom_target(tickproof_includes_of_${folder} DEPENDS ${folder}.checked)
  endmacro()

  macro(tickproof_layer folder)
    tickproof_check_includes(${folder} ${ARGN})
    list(FILTER layer_files EXCLUDE REGEX "(\\.hpp|/main\\.cpp)$")
    list(TRANSFORM layer_USES PREPEND tickproof_layer_)
    add_library(tickproof_layer_${folder} OBJECT)
    tickproof_add_by_folder(tickproof_layer_${folder} ${layer_files})
    add_dependencies(tickproof_layer_${folder} tickproof_includes_of_${folder})
    target_link_libraries(tickproof_layer_${folder}
      PUBLIC tickproof_protocol ${layer_USES}
      PRIVATE spdlog::spdlog ${layer_LINKS})
    list(APPEND TICKPROOF_LAYER_OBJECTS $<TARGET_OBJECTS:tickproof_layer_${folder}>)
    list(APPEND TICKPROOF_LAYER_LINKS ${layer_LINKS})
  endmacro()
  return()
endif()

cmake_policy(VERSION 3.22)
file(GLOB files "${folder}/*.cpp" "${folder}/*.hpp")
foreach(file IN LISTS files)
  file(STRINGS "${file}" includes REGEX "^ *# *include *(\"|<server/)")
  foreach(line IN LISTS includes)
    if(line MATCHES "\"(sim|replays|protocol)/[^.]")
      continue()
    endif()
    if(NOT line MATCHES "\"server/([a-z_]+)/[^/]+\"" OR NOT CMAKE_MATCH_1 IN_LIST visible)
      message(SEND_ERROR "${file} may use only the layers ${visible}, and not this:\n  ${line}")
    endif()
  endforeach()
endforeach()
