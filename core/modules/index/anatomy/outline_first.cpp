#include "formats/shown_tokens.hpp"
#include "modules/index/anatomy/hooks.hpp"
#include "modules/index/anatomy/outline.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/format.hpp"
#include "util/text/shown.hpp"
#include "util/text/utf8.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>

namespace wolf::anatomy {
namespace {

constexpr uint64_t largest_outlined_file = 1U << 20U;
constexpr size_t longest_notice = 7000;
constexpr size_t shortest_notice = 1500;

// Empty if line ranges would not divide the file, as with one table of data or minified code.
std::string notice_for(const Host& host, const std::string& path, std::string_view content,
                       size_t bytes) {
  const std::string extension = platform::extension_of(path);
  if (extension == "ipynb") {
    return ""; // Agents read a notebook by cells, not by lines.
  }
  auto [items, problem] = call<Divide>(host, {.path = path});
  if (problem.empty() && text::is_listed(extension, "vue svelte astro")) {
    problem = "only its scripts are outlined; the other lines are markup and styles";
  }
  if (std::ranges::adjacent_find(items, std::not_equal_to(), &Definition::start_line) ==
      items.end()) {
    return "";
  }
  const std::string head =
      text::format("{} is large ({} lines, ~{} tok), so here is its outline. Read the lines that "
                   "you need; asking again returns the file.\n",
                   path, text::count_lines(content), text::estimate_tokens(content));
  const std::string fold = text::format(
      "Not all {} symbols are named; `openwolf find NAME` gives the lines of any.\n", items.size());
  const std::string caveat =
      problem.empty() ? "" : text::format("Incomplete: {}\n", text::shortened(problem, 120));
  const size_t frame = head.size() + fold.size() + caveat.size();
  const OutlineText outline = draw_outline(std::move(items), bytes - std::min(bytes, frame));
  return outline.lines.empty() ? ""
                               : head + outline.lines + (outline.is_folded ? fold : "") + caveat;
}

size_t room_for(const Event& event, size_t file_size) {
  constexpr size_t host_prefix = 64;
  const size_t wanted = std::clamp(file_size / 6, shortest_notice, longest_notice);
  return event.note_limit == 0
             ? wanted
             : std::min(wanted, std::max<size_t>(event.note_limit, host_prefix) - host_prefix);
}

bool try_outline(Host host, int64_t threshold, Catalogue& catalogue, const Event& event,
                 Reply& reply) {
  const std::string path(event.files.front().path);
  const std::string absolute = platform::join_path(host.project_root(), path);
  // No text has more tokens than bytes, so a small file is not even opened.
  const auto info = platform::file_info(absolute);
  if (!info || static_cast<int64_t>(info->size) <= threshold ||
      info->size > largest_outlined_file ||
      find_last<Outlined>(host.session(), {.key = path, .scope = Scope::context})) {
    return false;
  }
  const std::string content = platform::read_text(absolute, largest_outlined_file).value_or("");
  const int64_t tokens = text::estimate_tokens(content);
  if (tokens <= threshold || !catalogue.covers(path) || follows_failed_edit(host, event, path)) {
    return false;
  }
  // This lets the next request through, so nothing is withheld unless it is recorded. Coming
  // first, it also keeps a file that defeats the parser from being tried twice.
  append(host.session(), path, Outlined{});
  const std::string notice = notice_for(host, path, content, room_for(event, content.size()));
  if (notice.empty() || 2 * text::estimate_tokens(notice) > tokens) {
    return false;
  }
  reply.set_text_kind(TextKind::code);
  reply.withhold(path, notice, static_cast<uint64_t>(shown_tokens(event, content)));
  return true;
}

} // namespace

bool answer_with_outline(Host host, const Settings& settings, Catalogue& catalogue,
                         const Event& event, Reply& reply) {
  if (!settings.outline_first || !event.can.withhold || event.files.size() != 1) {
    return false;
  }
  try {
    return try_outline(host, settings.outline_min_tokens, catalogue, event, reply);
  } catch (const Error&) {
    return false; // No plugin divides files, or the file or the session log is out of reach.
  }
}

} // namespace wolf::anatomy
