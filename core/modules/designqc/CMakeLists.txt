wolf_plugin(module designqc LIBRARIES wolf_http wolf_jobs wolf_platform wolf_text Boost::headers DATA page.js)
