#define CATCH_CONFIG_RUNNER
#include "support/catch.hpp"

#include "engine/json/json_api.hpp"

int main(int argc, char** argv) {
  wolf::start_json();
  return Catch::Session().run(argc, argv);
}
