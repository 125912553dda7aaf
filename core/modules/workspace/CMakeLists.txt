wolf_plugin(module workspace LIBRARIES wolf_knowledge wolf_server wolf_platform wolf_text deps::md)
