#include "contracts/agent.hpp"
#include "contracts/host.hpp"
#include "modules/context/audit/audit.hpp"
#include "modules/context/audit/tally.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/text/format.hpp"

#include <algorithm>

namespace wolf::audit {
namespace {

class Reader {
public:
  Reader(const Host& host, int64_t since) : host_(host), since_(since), tally_(since) {
    for (const host::Plugins::Plugin& plugin : call<host::Plugins>(host)) {
      if (plugin.enabled && std::ranges::count(plugin.services, steps::Read::name) > 0) {
        agents_.push_back(plugin.name);
      }
    }
  }

  void read_sessions_in(const std::string& root) {
    for (const std::string& agent : agents_) {
      noting_failure([&] {
        for (const auto& item : call<agent::ListTranscripts>(host_, {root}, agent).transcripts) {
          if (item.modified >= since_) {
            read(agent, {.path = item.path, .session = item.session});
          }
        }
      });
    }
  }

  void read_path(const std::string& path) {
    const std::optional<platform::FileInfo> info = platform::file_info(path);
    if (!info) {
      throw Error(text::format("{} does not exist; name a transcript, or a folder of them", path));
    }
    if (info->type == platform::FileType::folder) {
      read_folder(path);
    } else if (info->type != platform::FileType::regular || (info->size > 0 && !read_file(path))) {
      tally_.totals.problems.push_back(
          text::format("{} is no transcript of an agent that openwolf knows.", path));
    }
  }

  Totals finish() && {
    tally_.finish();
    return std::move(tally_.totals);
  }

private:
  // One file that cannot be read must not hide the others.
  void noting_failure(const auto& work) {
    try {
      work();
    } catch (const Error& error) {
      tally_.totals.problems.emplace_back(error.what());
    }
  }

  void read_folder(const std::string& folder) {
    if (!seen_.emplace(platform::real_path(folder), "", "").second) {
      return;
    }
    for (const platform::FolderEntry& entry : platform::list_folder(folder)) {
      const std::string path = platform::join_path(folder, entry.name);
      const std::string extension = platform::extension_of(path);
      noting_failure([&] {
        if (platform::is_folder(path)) {
          read_folder(path);
        } else if (extension == "jsonl") {
          read_path(path);
        } else if (extension == "db" && platform::is_file(path)) {
          read_file(path);
        }
      });
    }
  }

  bool read_file(const std::string& path) {
    return std::ranges::any_of(agents_,
                               [&](const std::string& agent) { return read(agent, {path}); });
  }

  // False if it is not that agent's. Subagents' own transcripts come first, since the copies in
  // their parent's are incomplete.
  bool read(const std::string& agent, steps::Read::Request request) {
    const Named name{platform::real_path(request.path), agent, request.session};
    if (!seen_.insert(name).second) {
      return true;
    }
    host_.progress(text::format("Reading {}", platform::file_name_of(request.path)));
    Transcript transcript{{agent}};
    bool is_foreign = false;
    noting_failure([&] {
      for (bool more = true; more;) {
        const auto page = call<steps::Read>(host_, request, agent);
        is_foreign = !page.recognised;
        transcript.speaker.can_trim = page.can_trim;
        tally_.totals.malformed_lines += page.malformed;
        for (const steps::Read::Request& related : page.related) {
          read(agent, related);
        }
        for (const steps::Step& step : page.steps) {
          tally_.add(transcript, step);
        }
        request.cursor = page.cursor;
        more = page.more;
      }
    });
    tally_.end(transcript);
    if (is_foreign) {
      seen_.erase(name);
    }
    return !is_foreign;
  }

  Host host_;
  int64_t since_;
  std::vector<std::string> agents_;
  std::set<Named> seen_; // A path, an agent and a session.
  Tally tally_;
};

} // namespace

Totals read_transcripts(const Host& host, const Audit::Request& request, int64_t since) {
  Reader reader(host, since);
  for (const std::string& path : request.paths) {
    reader.read_path(path);
  }
  if (request.paths.empty()) {
    const std::string root = request.all ? "/" : host.project_root();
    reader.read_sessions_in(root.empty() ? platform::current_folder() : root);
  }
  return std::move(reader).finish();
}

} // namespace wolf::audit
