#include "modules/handoff/shelf.hpp"

#include "lib/platform/files.hpp"
#include "lib/text/format.hpp"

namespace wolf::handoff {
namespace {

constexpr std::string_view file = "state/handoffs.json";
constexpr size_t most_checkpoints = 10;

std::vector<Json> parsed(std::optional<std::string_view> bytes) {
  try {
    return Json::parse(bytes.value_or("[]")).items();
  } catch (const Error& error) {
    throw Error(text::format(".wolf/{}: {}; `openwolf handoff clear` starts it afresh", file,
                             error.what()));
  }
}

template <class Change> void change(const Host& host, Change changed) {
  host.notes().edit(file,
                    [&](std::optional<std::string_view> current) {
                      return std::optional(Json::array_of(changed(current)).dump());
                    },
                    {.verbatim = true, .derived = true});
}

std::vector<Json> without(std::vector<Json> all, std::string_view id) {
  std::erase_if(all, [&](const Json& each) { return each["id"].view() == id; });
  return all;
}

} // namespace

std::vector<Json> checkpoints(const Host& host) {
  return parsed(platform::read_file(host.notes().locate(file)));
}

void save(const Host& host, const Json& checkpoint) {
  change(host, [&](std::optional<std::string_view> current) {
    std::vector<Json> all = without(parsed(current), checkpoint["id"].view());
    all.insert(all.begin(), checkpoint);
    all.resize(std::min(all.size(), most_checkpoints));
    return all;
  });
}

void clear(const Host& host, std::string_view id) {
  change(host, [&](std::optional<std::string_view> current) {
    return id.empty() ? std::vector<Json>() : without(parsed(current), id);
  });
}

} // namespace wolf::handoff
