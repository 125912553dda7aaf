#include "modules/rules/cerebrum/check_report.hpp"

#include "util/markdown/markdown.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <set>

namespace wolf::cerebrum {
namespace {

std::string rule_of(const CheckFiles::Finding& breach) {
  return breach.rule.empty() ? "A private rule in .wolf/cerebrum.md." : breach.rule;
}

std::string message_of(const CheckFiles::Finding& breach) {
  return breach.pattern.empty() ? rule_of(breach)
                                : text::format("{} ({}: {})", rule_of(breach), breach.kind,
                                               knowledge::as_code_span(breach.pattern));
}

template <class Test> std::string percent_encoded(std::string_view text, Test is_kept) {
  std::string encoded;
  for (const char c : text) {
    encoded += is_kept(c) ? std::string(1, c) : text::format("%{:02X}", static_cast<uint8_t>(c));
  }
  return encoded;
}

// A line break in a file's name would let it write a workflow command of its own.
std::string for_github(std::string_view text, std::string_view marks) {
  return percent_encoded(text, [&](char c) { return marks.find(c) == marks.npos; });
}

// SARIF reads {0} as a placeholder, and [text](target) as a link.
Json text_object(std::string_view plain) {
  const bool may_link = text::contains(plain, "](");
  std::string escaped;
  for (const char c : plain) {
    if (c == '{' || c == '}') {
      escaped += c;
    } else if (may_link && (c == '[' || c == ']' || c == '\\')) {
      escaped += '\\';
    }
    escaped += c;
  }
  return Json::object({{"text", escaped}});
}

Json location_of(const std::string& path, uint64_t line) {
  const std::string uri = percent_encoded(path, [](char c) {
    return text::is_word(c) || text::contains("-./~", {&c, 1});
  });
  return Json::object(
      {{"physicalLocation", Json::object({{"artifactLocation", Json::object({{"uri", uri}})},
                                          {"region", Json::object({{"startLine", line}})}})}});
}

Json sarif_of(const CheckFiles::Reply& found, std::string_view folder, std::string_view version) {
  Json rules = Json::array();
  Json results = Json::array();
  std::set<std::string> ids;
  for (const CheckFiles::Finding& breach : found.breaches) {
    if (ids.insert(breach.id).second) {
      // All private rules share one id, so none of them can describe it.
      const std::string rule = rule_of(breach.pattern.empty() ? CheckFiles::Finding() : breach);
      rules.push(Json::object({{"id", breach.id}, {"shortDescription", text_object(rule)}}));
    }
    const Json location = location_of(std::string(folder) + breach.path, breach.line);
    results.push(Json::object({{"ruleId", breach.id},
                               {"level", "error"},
                               {"message", text_object(message_of(breach))},
                               {"locations", Json::array().push(location)}}));
  }
  const Json driver = Json::object({{"name", "openwolf"}, {"version", version}, {"rules", rules}});
  const Json run =
      Json::object({{"tool", Json::object({{"driver", driver}})}, {"results", results}});
  return Json::object({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                       {"version", "2.1.0"},
                       {"runs", Json::array().push(run)}});
}

} // namespace

std::string report_as(std::string_view format, const CheckFiles::Reply& found,
                      std::string_view folder, std::string_view version) {
  if (format == "json" || format == "sarif") {
    return (format == "json" ? to_wire(found) : sarif_of(found, folder, version)).pretty();
  }
  std::string report;
  for (const CheckFiles::Finding& breach : found.breaches) {
    report += format == "github"
                  ? text::format("::error file={},line={},title=openwolf {}::{}\n",
                                 for_github(std::string(folder) + breach.path, "%\r\n:,"),
                                 breach.line, breach.id, for_github(message_of(breach), "%\r\n"))
                  : text::format("{}:{}: [{}] {}\n", for_github(breach.path, "\r\n"), breach.line,
                                 breach.id, message_of(breach));
  }
  const size_t count = found.breaches.size();
  return report + text::format("{} {} of {} in {}.\n", count == 0 ? "No" : text::grouped(count),
                               count <= 1 ? "breach" : "breaches",
                               text::counted(found.rules, "rule"),
                               text::counted(found.files, "file"));
}

} // namespace wolf::cerebrum
