#pragma once

#include "contracts/llm.hpp"

#include <openwolf/host.hpp>

#include <string>

namespace wolf::llm {

inline constexpr size_t largest_answer = 256 * 1024;

using Question = Ask::Request;

struct Answer {
  std::string text;
  bool is_cut_off = false;
};

// The facts are {provider, model, ...}, and nothing in them is secret. A failure throws Error
// naming the cause and the fix.
Json agent_facts(const Host& host);
Answer ask_agent(const Host& host, const Question& question);
Json endpoint_facts(const Json& config);
Answer ask_endpoint(const Json& config, const Question& question);

} // namespace wolf::llm
