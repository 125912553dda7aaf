# What `scripts/package` has CPack make: an archive that runs wherever it is unpacked, and a .deb.
include(${CMAKE_CURRENT_LIST_DIR}/Notices.cmake)

string(TOLOWER ${PROJECT_NAME}-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}
       CPACK_PACKAGE_FILE_NAME)
set(CPACK_GENERATOR TGZ DEB)
if(OPENWOLF_TARGET)
  set(CPACK_PACKAGE_FILE_NAME ${PROJECT_NAME}-${PROJECT_VERSION}-${OPENWOLF_TARGET})
  set(CPACK_GENERATOR TGZ)
endif()
if(WIN32)
  set(CPACK_GENERATOR ZIP)
endif()
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_CHECKSUM SHA256)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/BeforePacking.cmake)
set(CPACK_WOLF_MISSING_LICENCES ${WOLF_MISSING_LICENCES})

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Loaded at first need, so no tool can tell.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libcurl4 | libcurl4t64")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS git)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "openwolf runs as the hook command of coding agents, and as an MCP server. It
gives them a file and symbol index, a memory of corrections that it enforces,
search over past work, and a token ledger.")
# dpkg needs the field. `scripts/package --maintainer` fills it in.
set(CPACK_DEBIAN_PACKAGE_MAINTAINER "Unset <unset@example.invalid>")

include(CPack)
