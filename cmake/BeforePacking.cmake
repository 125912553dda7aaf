# CPack runs this on the files of each package.
if(CPACK_WOLF_MISSING_LICENCES)
  list(JOIN CPACK_WOLF_MISSING_LICENCES ", " names)
  message(FATAL_ERROR "A package must hold the licence of: ${names}. Build on Debian or Ubuntu, with "
    "/usr/share/doc installed, or say in cmake/Notices.cmake where the text is.")
endif()

# conda-forge's GCC has each program look for libraries in the compiler's own folder.
if(CPACK_PACKAGE_FILE_NAME MATCHES -linux-)
  file(GLOB_RECURSE programs ${CPACK_TEMPORARY_DIRECTORY}/*.so ${CPACK_TEMPORARY_DIRECTORY}/bin/openwolf)
  foreach(program IN LISTS programs)
    file(RPATH_REMOVE FILE ${program})
  endforeach()
endif()

# Debian compresses man pages, and its zsh looks in another folder.
if(CPACK_GENERATOR STREQUAL DEB)
  set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
  execute_process(COMMAND gzip -9n ${share}/man/man1/openwolf.1 COMMAND_ERROR_IS_FATAL ANY)
  file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
endif()
