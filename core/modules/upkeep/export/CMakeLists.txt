wolf_plugin(module export LIBRARIES wolf_formats wolf_platform wolf_text)
