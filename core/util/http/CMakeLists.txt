# Loading libcurl takes several times as long as a hook, so no plugin that hears events links this.
find_package(CURL 7.80 REQUIRED)
wolf_library(http LIBRARIES wolf_text wolf_platform CURL::libcurl)
