#include "adapters/claude/services.hpp"
#include "adapters/codex/events.hpp"
#include "adapters/codex/services.hpp"
#include "adapters/common/transcript/event_log.hpp"
#include "adapters/copilot/services.hpp"
#include "adapters/gemini/services.hpp"
#include "adapters/qwen/services.hpp"
#include "fuzz/target.hpp"
#include "util/platform/files.hpp"

#include <filesystem>

namespace wolf::fuzz {
namespace {

// Deep enough that a reader which looks in the folders of other days stays inside.
class ScratchFile {
public:
  ScratchFile() : folder_(std::filesystem::temp_directory_path() / "openwolf-fuzz-XXXXXX") {
    require(mkdtemp(folder_.data()) != nullptr, "there is a scratch folder");
    platform::make_folders(folder_ + "/2026/05/01");
  }
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  std::string holding(std::string_view content) const {
    std::string path = folder_ + "/2026/05/01/transcript.jsonl";
    platform::write_file(path, content, platform::Durability::cached);
    return path;
  }

private:
  std::string folder_;
};

template <class Reply, class Request>
void check_reader(Reply (*read)(const Request&), std::string_view list, const std::string& path) {
  Request request{.path = path, .session = "a"};
  Json page;
  do {
    page = to_wire(read(request));
    require(is_utf8(page.dump()) && page[list].is_array(), "an answer is a list in UTF-8");
    request.cursor = page["cursor"];
  } while (page["more"].boolean());
  require(to_wire(read(request))[list].empty(), "nothing is read twice");
}

} // namespace

void check(std::string_view input) {
  static const ScratchFile file;
  const std::string path = file.holding(input);
  for (const auto read : {claude::read_transcript, codex::read_transcript, gemini::read_transcript,
                          qwen::read_transcript, transcript::event_log::read_transcript}) {
    check_reader(read, "entries", path);
  }
  for (const auto read : {claude::read_usage, codex::read_usage, gemini::read_usage,
                          copilot::read_usage, qwen::read_usage}) {
    check_reader(read, "replies", path);
  }
  for (const auto read : {claude::read_steps, codex::read_steps, gemini::read_steps,
                          copilot::read_steps, qwen::read_steps}) {
    check_reader(read, "steps", path);
  }
  codex::find_execution(path, "call_1");
}

} // namespace wolf::fuzz
