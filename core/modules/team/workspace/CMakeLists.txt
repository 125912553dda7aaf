wolf_plugin(module workspace LIBRARIES wolf_formats wolf_server wolf_platform wolf_text deps::md)
