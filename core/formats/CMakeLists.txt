wolf_library(formats LIBRARIES wolf_json wolf_markdown wolf_platform wolf_text)
target_link_libraries(wolf_formats PRIVATE wolf_digests deps::utf8proc)
