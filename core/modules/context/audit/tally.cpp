#include "modules/context/audit/tally.hpp"

#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace wolf::audit {
namespace {

namespace kind = steps::kind;
namespace subject = steps::subject;

// A request waits for this many more, so that its model's ratio is known by then.
constexpr size_t most_waiting = 4096;
constexpr size_t most_open_contexts = 256;
constexpr size_t most_open_calls = 1024;
constexpr size_t longest_name = 200;
// A context that is smaller than this share of the last was compacted, cleared or rewound.
constexpr double least_kept_share = 0.7;
// Results of this size outweigh what else makes a context grow, and so tell the model's ratio.
constexpr int64_t least_sample = 8000;

size_t hash_of(std::string_view text) { return std::hash<std::string_view>()(text); }

source::Source source_of(const steps::Step& step) {
  constexpr std::array<std::pair<std::string_view, source::Source>, 10> sources = {{
      {subject::prompt, source::prompts},
      {subject::answer, source::answers},
      {subject::notice, source::notices},
      {subject::read, source::reads},
      {subject::search, source::searches},
      {subject::shell, source::shell},
      {subject::write, source::edits},
      {subject::edit, source::edits},
      {subject::server, source::servers},
      {subject::subagent, source::subagents},
  }};
  if (step.kind == kind::offer) {
    return step.subject == subject::instructions ? source::instructions : source::listings;
  }
  for (const auto& [name, each] : sources) {
    if (step.subject == name) {
      return each;
    }
  }
  return source::tools;
}

void add_tool_call(Context& context, const steps::Step& step) {
  const size_t file = step.name.empty() ? 0 : hash_of(step.name);
  const bool is_edit = step.subject == subject::edit;
  if (is_edit || step.subject == subject::write) {
    context.next.bulk.push_back({step.characters, is_edit ? 0 : file});
  }
  if (is_edit && file != 0 && context.open) {
    context.open->edited_files.push_back(file);
  }
  if (context.calls.size() == most_open_calls) {
    context.calls.clear(); // They were interrupted.
  }
  context.calls[step.id] = {.source = source_of(step),
                            .can_be_trimmed = step.subject != subject::subagent &&
                                              step.subject != subject::guidance,
                            .file = step.subject == subject::read ? file : 0};
}

void add_result(Context& context, const steps::Step& step) {
  if (const auto call = context.calls.extract(step.id)) {
    context.next.characters.at(call.mapped().source) += static_cast<double>(step.characters);
    context.result_characters += step.characters;
    if (call.mapped().can_be_trimmed) {
      context.next.bulk.push_back({step.characters, call.mapped().file});
    }
  }
}

void add_offer(Request& next, const steps::Step& step) {
  const std::string name = text::shortened(text::one_line(step.name), longest_name);
  const auto known = std::ranges::find_if(next.offers, [&](const Offer& offer) {
    return offer.name == name && offer.kind == step.subject;
  });
  if (known != next.offers.end()) {
    known->characters += step.characters;
  } else if (!name.empty()) {
    next.offers.push_back({step.subject, name, step.characters});
  }
}

void add_content(Context& context, const steps::Step& step) {
  context.next.characters.at(source_of(step)) += static_cast<double>(step.characters);
  if (context.open && (step.kind == kind::call || step.subject == subject::answer)) {
    context.open->output_characters += step.characters;
  }
  if (step.kind == kind::call) {
    add_tool_call(context, step);
  } else if (step.kind == kind::offer) {
    add_offer(context.next, step);
  }
}

} // namespace

Context& Tally::context_of(Transcript& transcript, const std::string& name) {
  auto& contexts = transcript.contexts;
  if (!contexts.contains(name)) {
    if (contexts.size() == most_open_contexts) {
      const auto stalest = std::ranges::min_element(contexts, {}, [](const auto& each) {
        return each.first.empty() ? SIZE_MAX : each.second.last_step;
      });
      close(stalest->second);
      contexts.erase(stalest);
    }
    Speaker speaker = transcript.speaker;
    speaker.is_subagent = !name.empty();
    contexts.emplace(name, Context{std::make_shared<Account>(speaker), step_count_});
  }
  Context& context = contexts.at(name);
  context.last_step = step_count_++;
  return context;
}

void Tally::add(Transcript& transcript, const steps::Step& step) {
  Context& context = context_of(transcript, step.context);
  if (step.kind == kind::reply && step.usage) {
    add_reply(context, *step.usage);
  } else if (step.kind == kind::use) {
    totals.used.emplace(transcript.speaker.agent, step.subject, step.name);
  } else if (step.kind == kind::result) {
    add_result(context, step);
  } else if (!step.id.empty() &&
             !steps_.add(hash_of(text::format("{} {} {}", context.number, step.kind, step.id)))) {
    return;
  } else if (step.kind == kind::compaction) {
    context.next = {.is_restart = true};
  } else if (!context.is_repeating || step.subject != subject::answer) {
    add_content(context, step);
  }
}

void Tally::add_reply(Context& context, const usage::Usage& usage) {
  const bool has_id = !usage.id.empty();
  if (has_id && context.open && context.open->usage.id == usage.id) {
    // The figures of a reply's first lines may be incomplete.
    usage::Usage& known = context.open->usage;
    const usage::Usage before = std::exchange(known, usage);
    known.time = before.time;
    known.output =
        before.output.value_or(0) > usage.output.value_or(0) ? before.output : usage.output;
    context.is_repeating = false;
    return;
  }
  context.is_repeating =
      has_id && !steps_.add(hash_of(text::format("{} {}", context.number, usage.id)));
  if (context.is_repeating) {
    return;
  }
  Request request = std::exchange(context.next, {});
  request.usage = usage;
  const int64_t results = std::exchange(context.result_characters, 0);
  if (const std::optional<Request>& last = context.open) {
    request.is_restart |= request.size() < least_kept_share * last->size();
    const double grown = request.size() - last->size() -
                         std::max(static_cast<double>(last->usage.output.value_or(0)),
                                  static_cast<double>(last->output_characters) / Ratios::usual);
    if (results > least_sample && !request.is_restart && grown > 0) {
      ratios_.add(last->usage.model, static_cast<double>(results) / grown);
    }
  }
  close(context);
  context.open = std::move(request);
}

void Tally::close(Context& context) {
  if (std::optional<Request> request = std::exchange(context.open, {})) {
    // Not every provider gives each reply an id of its own.
    const size_t mark = hash_of(text::format("{} {}", request->usage.id, request->size()));
    request->is_billed =
        request->usage.time >= since_ && (request->usage.id.empty() || replies_.add(mark));
    waiting_.emplace_back(context.account, std::move(*request));
    price_all_but(most_waiting);
  }
}

void Tally::end(Transcript& transcript) {
  for (auto& [name, context] : transcript.contexts) {
    close(context);
  }
}

void Tally::price_all_but(size_t waiting) {
  for (; waiting_.size() > waiting; waiting_.pop_front()) {
    const auto& [account, request] = waiting_.front();
    account->add(request, ratios_.of(request.usage.model), totals);
  }
}

} // namespace wolf::audit
