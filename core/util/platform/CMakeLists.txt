find_package(Iconv REQUIRED)
wolf_library(platform LIBRARIES wolf_text Iconv::Iconv ${CMAKE_DL_LIBS})
