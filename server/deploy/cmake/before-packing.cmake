# CPack runs this on the files that it has gathered.

# Folders are made under the builder's umask, which could shut the service's user out.
execute_process(COMMAND find "${CPACK_TEMPORARY_DIRECTORY}" -type d -exec chmod 0755 {} +
  COMMAND_ERROR_IS_FATAL ANY)

if(CPACK_GENERATOR STREQUAL "DEB")
  execute_process(COMMAND gzip -9n "${CPACK_TEMPORARY_DIRECTORY}/usr/share/man/man1/tickproof.1"
    COMMAND_ERROR_IS_FATAL ANY)
endif()
