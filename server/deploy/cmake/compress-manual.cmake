# Debian keeps its manual pages compressed.
execute_process(
  COMMAND gzip -9n "${CPACK_TEMPORARY_DIRECTORY}/usr/share/man/man1/tickproof.1"
  COMMAND_ERROR_IS_FATAL ANY)
