// Runs a target on the files in a folder, without libFuzzer.
#include "engine/json/json_api.hpp"
#include "fuzz/target.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"

int main(int argc, char** argv) try {
  using namespace wolf;
  fuzz::require(argc == 2, "the one argument is a folder of inputs");
  start_json();
  const std::vector<platform::FolderEntry> seeds = platform::list_folder(argv[1]);
  fuzz::require(!seeds.empty(), "the target has seeds");
  for (const platform::FolderEntry& seed : seeds) {
    (void)std::fprintf(stderr, "%s\n", seed.name.c_str());
    fuzz::check(platform::read_file(platform::join_path(argv[1], seed.name)).value_or(""));
  }
} catch (const std::exception& error) {
  wolf::fuzz::require(false, error.what());
}
