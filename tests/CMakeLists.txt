# A build for Windows is tested under Wine, by wine/run.mjs.
if(WIN32)
  set(half windows)
  set(drive Z:)
else()
  set(half posix)
  find_package(Catch2 REQUIRED)
  include(Catch)
endif()

# Tests spend their time in the product; unoptimised, they compile in half the time.
add_compile_options(-O0)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp support/${half}/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC Catch2::Catch2 wolf_setup Threads::Threads
                      PRIVATE Boost::headers $<$<PLATFORM_ID:Windows>:mswsock>)
set_source_files_properties(support/locations.cpp PROPERTIES COMPILE_DEFINITIONS
  "WOLF_BUILD_DIR=\"${drive}${PROJECT_BINARY_DIR}\";WOLF_SOURCE_DIR=\"${drive}${PROJECT_SOURCE_DIR}\"")

get_property(libraries GLOBAL PROPERTY WOLF_LIBRARIES)
get_property(plugins GLOBAL PROPERTY WOLF_PLUGINS)

foreach(suite unit e2e)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${suite}/*.cpp)
  wolf_narrow_to_threads(sources)
  if(sources)
    add_executable(${suite}_tests ${sources})
    target_link_libraries(${suite}_tests PRIVATE test_support ${libraries} deps::sqlite Boost::headers)
    wolf_add_manifest(${suite}_tests)
    if(WIN32)
      # Quicker from cold, as in CI, but ccache cannot keep the result.
      target_precompile_headers(${suite}_tests PRIVATE support/catch.hpp support/conversation.hpp
                                ../core/util/text/format.hpp ../core/util/text/strings.hpp)
    else()
      catch_discover_tests(${suite}_tests TEST_PREFIX "${suite}: " PROPERTIES LABELS ${suite})
    endif()
  endif()
endforeach()

if(WIN32)
  add_subdirectory(frozen)
  add_subdirectory(plugins)
  add_subdirectory(wine)
  return()
endif()

add_test(NAME "docs: every kind of fault has a test"
         COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/check-faults.sh ${PROJECT_SOURCE_DIR})

wolf_add_subdirectories(.)
