# tickproof_add_by_folder(TARGET SOURCES...) compiles the sources of each folder as one translation
# unit, so that the libraries' headers are read and instantiated once for a folder, not for a file.
# Two files of a folder must therefore not use one name for different things.
#
# CMake's own unity builds name their sources by absolute paths, with which ccache could not serve
# another checkout.
function(tickproof_add_by_folder target)
  cmake_path(SET root NORMALIZE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../..")
  set(units "")
  foreach(source IN LISTS ARGN)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${root}")
    cmake_path(GET source PARENT_PATH folder)
    string(REPLACE "/" "-" unit "${folder}")
    list(APPEND units "${unit}")
    string(APPEND includes_of_${unit} "#include \"${source}\"\n")
  endforeach()
  list(REMOVE_DUPLICATES units)
  foreach(unit IN LISTS units)
    set(path "${CMAKE_CURRENT_BINARY_DIR}/${target}-units/${unit}.cpp")
    file(CONFIGURE OUTPUT "${path}" CONTENT "${includes_of_${unit}}")
    target_sources(${target} PRIVATE "${path}")
  endforeach()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC takes every included file for a header, whose classes should not hold private types.
    target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
    # Seeing an interface beside its one implementation, GCC 12 guesses at virtual calls. Through a
    # second base class it then called the wrong function, and the server crashed as it stopped.
    target_compile_options(${target} PRIVATE -fno-devirtualize-speculatively)
  endif()
endfunction()
