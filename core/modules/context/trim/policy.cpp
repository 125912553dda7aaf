#include "modules/context/trim/policy.hpp"

#include "formats/secret_files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/tokens.hpp"

namespace wolf::trim {
namespace {

constexpr int64_t kept_requests = 10;
constexpr int64_t least_tokens = 100;
constexpr int64_t least_batch_tokens = 2000;
constexpr int64_t stub_tokens = 25;

// Agents also read and write these as plain files.
bool is_plan_or_skill(const std::string& path) {
  const std::string name = "/" + text::lower(path);
  return name.ends_with(".md") && (text::contains(name, "/plans/") ||
                                   text::contains(name, "/skills/") || name.ends_with("/plan.md"));
}

void add_long_texts(const Call& call, std::vector<Part>& batch) {
  if (const int64_t tokens = call.texts.result ? text::estimate_tokens(*call.texts.result) : 0;
      tokens > least_tokens) {
    batch.push_back({call.id, "", *call.texts.result, tokens});
  }
  // An edit's old and new text count as one.
  std::vector<Part> fields;
  int64_t input_tokens = 0;
  for (const auto& [field, value] : call.texts.input) {
    const int64_t tokens = text::estimate_tokens(value);
    input_tokens += tokens;
    if (tokens > 2 * stub_tokens) {
      fields.push_back({call.id, field, value, tokens});
    }
  }
  if (input_tokens > least_tokens) {
    batch.insert(batch.end(), fields.begin(), fields.end());
  }
}

} // namespace

bool has_expired(const Conversation& conversation, int64_t now, int64_t usual_cache_ms) {
  return !conversation.last_sent ||
         *conversation.last_sent < now - conversation.cache_ms.value_or(usual_cache_ms);
}

std::vector<Part> batch_of(const Conversation& conversation) {
  std::vector<Part> batch;
  for (const Call& call : conversation.calls) {
    if (call.kind == "work" && call.later_replies >= kept_requests &&
        !is_plan_or_skill(call.path) && !knowledge::is_secret_file(call.path)) {
      add_long_texts(call, batch);
    }
  }
  int64_t freed = 0;
  for (const Part& part : batch) {
    freed += part.tokens - stub_tokens;
  }
  return freed > least_batch_tokens ? batch : std::vector<Part>();
}

std::string stub_for(const Part& part, std::string_view id) {
  return text::format("[Trimmed later, ~{} tok. For the text, run: openwolf output {}]",
                      part.tokens, id);
}

} // namespace wolf::trim
