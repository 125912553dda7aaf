wolf_plugin(module export LIBRARIES wolf_knowledge wolf_platform wolf_text)
