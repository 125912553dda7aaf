#include "adapters/common/transcript/steps.hpp"

#include "adapters/common/transcript/conversation.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>

namespace wolf::transcript {
namespace {

// A transcript may begin with records that tell nothing of their writer.
constexpr int records_to_recognise = 50;

bool starts_like(const std::string& path, const StepFormat& format) {
  Records records(path, {});
  for (int count = 0; count < records_to_recognise; ++count) {
    const std::optional<Json> record = records.next(4 * longest_line);
    if (!record || format.is_own(*record)) {
      return record.has_value();
    }
  }
  return false;
}

bool is_in_name(char letter) { return text::is_word(letter) || letter == '-'; }

} // namespace

int64_t characters_in(std::string_view text) {
  return std::ranges::count_if(
      text, [](char byte) { return (static_cast<uint8_t>(byte) & 0xC0U) != 0x80U; });
}

int64_t characters_within(const Json& value) {
  int64_t characters = characters_in(value.view());
  for (size_t index = 0; index < value.size(); ++index) {
    characters += characters_within(value.at(index)) + 1;
  }
  return characters;
}

int64_t characters_of_content(const Json& content) {
  int64_t characters = characters_in(content.view());
  for (const Json& part : content.items()) {
    characters += characters_in(part["text"].view());
  }
  return characters;
}

const char* subject_among(std::string_view tool, ToolsBySubject tools,
                          std::string_view server_prefix) {
  for (const auto& [subject, names] : tools) {
    if (text::is_listed(tool, names)) {
      return subject;
    }
  }
  return tool.starts_with(server_prefix) ? steps::subject::server : "";
}

std::string server_in(std::string_view tool) {
  constexpr std::string_view start = "mcp__";
  if (!tool.starts_with(start)) {
    return "";
  }
  tool.remove_prefix(start.size());
  const std::string name(tool.begin(), std::ranges::find_if_not(tool, is_in_name));
  return name.substr(0, name.find("__"));
}

void StepPage::add(steps::Step step) {
  step.context = context;
  steps.push_back(std::move(step));
}

void StepPage::add_text(const char* subject, int64_t characters, std::string id) {
  if (characters > 0) {
    add({.kind = steps::kind::text,
         .subject = subject,
         .id = std::move(id),
         .characters = characters});
  }
}

bool StepPage::add_reply(std::optional<usage::Usage> usage) {
  const bool has_input = usage && (usage->input || usage->cache_read || usage->cache_write);
  if (has_input) {
    add({.kind = steps::kind::reply, .usage = std::move(usage)});
  }
  return has_input;
}

void StepPage::add_skills_read(std::string_view call) {
  constexpr std::string_view file = "/SKILL.md";
  for (size_t end = text::find(call, file); end != text::npos; end = text::find(call, file)) {
    const std::string_view folder = call.substr(0, end);
    add({.kind = steps::kind::use,
         .subject = steps::subject::skill,
         .name = std::string(folder.substr(folder.find_last_of("/ \"'") + 1))});
    call.remove_prefix(end + file.size());
  }
}

StepPage read_step_page(const steps::Read::Request& request, const StepFormat& format) {
  const std::string path = required(request.path, "path");
  StepPage page;
  page.recognised =
      !request.session.empty() || !request.cursor.is_null() || starts_like(path, format);
  if (!page.recognised) {
    return page;
  }
  Records records(path, request.cursor);
  while (const std::optional<Json> record = records.next()) {
    page.malformed += format.take(*record, records, page) ? 0 : 1;
  }
  page.malformed += records.passed_over();
  page.cursor = records.cursor();
  page.more = records.has_more();
  return page;
}

} // namespace wolf::transcript
