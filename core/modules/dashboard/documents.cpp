#include "formats/names.hpp"
#include "modules/dashboard/services.hpp"

#include "util/platform/paths.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <functional>

namespace wolf::dashboard {
namespace {

constexpr uint64_t largest_document = 8U << 20U;
constexpr size_t most_proposals = 50;

// The tokens, the config and the state lie in the same folder.
bool is_document(const std::string& name) {
  return name == knowledge::activity_file ||
         (platform::extension_of(name) == "md" && !text::starts_with_ignoring_case(name, "state/"));
}

platform::FileInfo info_of(const Host& host, const std::string& name) {
  return platform::file_info(host.notes().locate(name)).value_or(platform::FileInfo{});
}

Json suggestions_of(const Host& host) {
  const std::string path = host.notes().locate(knowledge::suggestions_file);
  try {
    return Json::parse(platform::read_text(path, largest_document).value_or("null"));
  } catch (const Error& error) {
    throw Error(text::format(".wolf/suggestions.json: {}; correct or delete it", error.what()));
  }
}

} // namespace

Document::Reply read_document(const Host& host, const Document::Request& request) {
  const std::string name = platform::normal_path(request.name);
  const auto refusal = [&] {
    return Error(text::format("'{}' is not a note; name a Markdown file under .wolf/", name));
  };
  if (!is_document(name)) {
    throw refusal();
  }
  // A clone can bring a link from a note's name to a token.
  if (const std::string real = platform::real_path(host.notes().locate(name));
      !is_document(std::string(platform::file_name_of(real)))) {
    throw refusal();
  }
  if (info_of(host, name).size > largest_document) {
    throw Error(text::format(".wolf/{} is larger than {}; open it in an editor", name,
                             text::byte_size(largest_document)));
  }
  return {.name = name, .text = host.notes().read(name)};
}

Json list_proposals(const Host& host) {
  std::vector<std::pair<int64_t, std::string>> files;
  for (const auto& [name, type] :
       platform::list_folder(host.notes().locate(knowledge::proposals_folder))) {
    if (type == platform::FileType::regular && is_document(name)) {
      const std::string note = platform::join_path(knowledge::proposals_folder, name);
      files.emplace_back(info_of(host, note).modified_ns / 1'000'000, note);
    }
  }
  std::ranges::sort(files, std::greater());
  files.resize(std::min(files.size(), most_proposals));
  Json proposals = Json::array();
  for (const auto& [time, name] : files) {
    proposals.push(Json::object({{"name", name}, {"time", time}}));
  }
  return Json::object({{"suggestions", suggestions_of(host)}, {"proposals", proposals}});
}

} // namespace wolf::dashboard
