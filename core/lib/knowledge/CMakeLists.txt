wolf_library(knowledge LIBRARIES wolf_text)
target_link_libraries(wolf_knowledge PRIVATE Boost::headers)
