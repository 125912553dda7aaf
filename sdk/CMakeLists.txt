add_library(openwolf_sdk INTERFACE)
add_library(openwolf::sdk ALIAS openwolf_sdk)
target_include_directories(openwolf_sdk INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/include)

include(cmake/OpenwolfPlugin.cmake)

# The build folder is laid out like an installation, so plugins can be built against either.
set(package ${PROJECT_BINARY_DIR}/lib/cmake/openwolf)
foreach(file openwolfConfig.cmake OpenwolfPlugin.cmake OpenwolfTest.cmake plugin.map run-test.sh)
  configure_file(cmake/${file} ${package}/${file} COPYONLY)
endforeach()
include(CMakePackageConfigHelpers)
write_basic_package_version_file(${package}/openwolfConfigVersion.cmake
                                 COMPATIBILITY SameMajorVersion)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include ${PROJECT_BINARY_DIR}/share/openwolf)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/include/openwolf
     ${PROJECT_BINARY_DIR}/include/openwolf SYMBOLIC)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/templates
     ${PROJECT_BINARY_DIR}/share/openwolf/templates SYMBOLIC)

install(DIRECTORY ${package} DESTINATION lib/cmake)
install(DIRECTORY include/openwolf DESTINATION include)
install(DIRECTORY templates examples DESTINATION share/openwolf PATTERN build EXCLUDE)
