#pragma once

#include "contracts/llm.hpp"

#include <openwolf/host.hpp>

#include <memory>
#include <string>

namespace wolf::llm {

inline constexpr size_t largest_answer = 256 * 1024;

using Question = Ask::Request;

struct Answer {
  std::string text;
  bool is_cut_off = false;
};

// A failure throws Error naming the cause and the fix.
class Provider {
public:
  virtual ~Provider() = default;

  // {provider, model, ...}: nothing in it is secret.
  virtual Json facts() const = 0;
  virtual Answer ask(const Question& question) const = 0;
};

std::unique_ptr<Provider> agent_provider(const Host& host);
std::unique_ptr<Provider> endpoint_provider(const Json& config);

} // namespace wolf::llm
