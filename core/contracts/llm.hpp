#pragma once

#include "contracts/service.hpp"

#include <optional>
#include <string>

namespace wolf::llm {

// Asks the user's model one question, filtered first; a cut or empty answer is an error.
struct Ask {
  static constexpr std::string_view name = "llm.ask";
  struct Request {
    std::string system{};
    std::string prompt{};
    bool cheap = false;         // A small model will do, unless the user has named one.
    bool tells_problem = false; // An answer that cannot be used gives `problem`, and no error.
    WOLF_FIELDS(system, prompt, cheap, tells_problem)
  };
  struct Reply {
    std::string text{};
    std::optional<std::string> problem{};
    WOLF_FIELDS(text, problem)
  };
};

} // namespace wolf::llm
