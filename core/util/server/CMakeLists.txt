wolf_library(server LIBRARIES wolf_platform wolf_text Threads::Threads)
target_link_libraries(wolf_server PRIVATE Boost::headers $<$<PLATFORM_ID:Windows>:mswsock ws2_32>)
