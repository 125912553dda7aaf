#pragma once

#include "contracts/service.hpp"

#include <string>

namespace wolf::llm {

// Asks the user's model one question, filtered first; a cut or empty answer is an error.
struct Ask {
  static constexpr std::string_view name = "llm.ask";
  struct Request {
    std::string system{};
    std::string prompt{};
    WOLF_FIELDS(system, prompt)
  };
  struct Reply {
    std::string text{};
    WOLF_FIELDS(text)
  };
};

} // namespace wolf::llm
