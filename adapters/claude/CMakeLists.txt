wolf_plugin(adapter claude LIBRARIES wolf_text wolf_platform DATA samples)
