wolf_add_subdirectories(util)
add_subdirectory(formats)
add_subdirectory(engine)
add_subdirectory(setup)
# A feature is one module, or a folder of them.
wolf_add_subdirectories(modules modules/*)
