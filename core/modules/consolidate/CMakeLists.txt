wolf_plugin(module consolidate LIBRARIES wolf_knowledge wolf_text)
