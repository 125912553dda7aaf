#include "adapters/common/agent/imports.hpp"

#include "util/markdown/fences.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/strings.hpp"

#include <openwolf/wiring.hpp>

#include <algorithm>

namespace wolf::agent {
namespace {

// Agents pass over an import in code or in a comment.
std::string prose_of(std::string_view source) {
  std::string unfenced;
  knowledge::Fences fences;
  for (const std::string_view line : text::lines(source)) {
    unfenced.append(fences.take(line) ? "" : line).push_back('\n');
  }
  std::string prose;
  for (std::string_view markdown = unfenced; !markdown.empty();) {
    const size_t ticks = std::min(markdown.find_first_not_of(markdown[0]), markdown.size());
    const std::string_view closer = markdown[0] == '`'             ? markdown.substr(0, ticks)
                                    : markdown.starts_with("<!--") ? "-->"
                                                                   : "";
    const size_t end = closer.empty() ? std::string_view::npos : markdown.find(closer, ticks);
    prose += text::is_space(markdown[0]) ? ' ' : markdown[0];
    markdown.remove_prefix(end == std::string_view::npos ? 1 : end + closer.size());
  }
  return prose;
}

} // namespace

bool imports(const std::string& root, const std::string& file, const std::string& other) {
  const std::string path = platform::join_path(root, file);
  const std::string source = platform::is_file(path) ? platform::read_text(path).value_or("") : "";
  if (!text::contains(source, other)) {
    return false;
  }
  const std::string prose = prose_of(text::without_bom(source));
  return std::ranges::any_of(text::split(prose, ' '), [&](std::string_view word) {
    return word.starts_with('@') &&
           platform::normal_path(platform::join_path(platform::parent_of(path), word.substr(1))) ==
               platform::join_path(root, other);
  });
}

Json instructions_through(std::string_view imported, const Json& importers) {
  return wire::instructions({imported}).set("instead_of", importers);
}

Json instructions_once(const Json& request, std::string_view own,
                       std::initializer_list<std::string_view> shared) {
  const auto path_of = [&](std::string_view name) {
    return platform::join_path(request["root"].view(), name);
  };
  const auto holds_block = [&](std::string_view name) {
    return platform::is_file(path_of(name)) &&
           text::contains(platform::read_file(path_of(name)).value_or(""), "<!-- openwolf:begin");
  };
  // The host takes the first that exists, and creates the first if none does.
  std::vector<std::string_view> names = shared;
  const bool is_last = platform::is_file(path_of(own)) && !holds_block(own);
  names.insert(is_last ? names.end() : names.begin(), own);
  std::ranges::stable_partition(names, holds_block);
  if (const auto* other = std::ranges::find_if(shared, holds_block);
      other != shared.end() && !request["brief"].boolean()) {
    return Json::array({instructions_through(*other, Json::array({own}))});
  }
  if (!request["brief"].boolean()) {
    return Json::array({wire::instructions({}).set("paths", Json::array_of(names))});
  }
  Json each = Json::array();
  for (const std::string_view name : names) {
    each.push(wire::instructions({name}));
  }
  return each;
}

} // namespace wolf::agent
