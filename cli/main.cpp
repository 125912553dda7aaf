#include "cli/hook.hpp"
#include "cli/run.hpp"
#include "engine/json/json_api.hpp"

#include <string>
#include <vector>

int main(int argc, char** argv) {
  wolf::start_json();
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  return wolf::cli::is_hook_call(arguments) ? wolf::cli::run_hook(arguments, argv)
                                            : wolf::cli::run_command(arguments, argv);
}
