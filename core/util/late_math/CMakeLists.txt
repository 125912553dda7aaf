# Whatever links this loads glibc's libm at its first call, not at its start.
wolf_library(late_math LIBRARIES wolf_platform)

include(CheckSymbolExists)
check_symbol_exists(__GLIBC__ features.h HAS_GLIBC)
if(HAS_GLIBC)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS late_math.cpp)
  file(STRINGS late_math.cpp wraps REGEX "^WOLF_LATE_")
  list(TRANSFORM wraps REPLACE ".*\\((.*)\\)" "LINKER:--wrap=\\1")
  # SQLite's archive comes later on the line than this one.
  target_link_options(wolf_late_math INTERFACE ${wraps} LINKER:--undefined=__wrap_log)
endif()
