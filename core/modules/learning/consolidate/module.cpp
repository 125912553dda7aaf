#include "contracts/backups.hpp"
#include "contracts/cerebrum.hpp"
#include "contracts/llm.hpp"
#include "formats/similarity.hpp"
#include "formats/undo.hpp"
#include "modules/learning/consolidate/answer.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <openwolf/module.hpp>

#include <cstdlib>
#include <set>

namespace wolf::consolidate {
namespace {

using knowledge::SimilarPair;

double threshold_of(const std::string& typed) {
  char* end = nullptr;
  const double threshold = std::strtod(typed.c_str(), &end);
  if (*end != '\0' || !(threshold >= 0.3 && threshold <= 0.95)) {
    throw Error("--threshold must be a number from 0.3 to 0.95");
  }
  return threshold;
}

// The other pairs that are alike go to `skipped`, each with the reason.
std::vector<SimilarPair> pairs_to_merge(const knowledge::Cerebrum& cerebrum, const Json& arguments,
                                        Json& skipped) {
  if (arguments["max"].integer() < 1) {
    throw Error("--max must be a number from 1 up");
  }
  std::vector<SimilarPair> pairs;
  std::set<std::string> taken;
  for (const SimilarPair& pair :
       similar_entries(cerebrum.entries, threshold_of(arguments["threshold"].string()))) {
    const auto& [first, second, similarity] = pair;
    std::string_view reason = obstacle_to_merging(pair);
    if (reason.empty() && (taken.contains(first->id) || taken.contains(second->id))) {
      reason = "one of them is in another pair of this run";
    } else if (reason.empty() && std::ssize(pairs) == arguments["max"].integer()) {
      reason = "--max is reached";
    }
    if (reason.empty()) {
      taken.insert({first->id, second->id});
      pairs.push_back(pair);
    } else {
      skipped.push(Json::object({{"ids", Json::array({first->id, second->id})},
                                 {"similarity", similarity},
                                 {"reason", reason}}));
    }
  }
  return pairs;
}

std::string skipped_text(const Json& skipped) {
  constexpr size_t most_lines = 8;
  std::string out;
  for (size_t at = 0; at < std::min(skipped.size(), most_lines); ++at) {
    const Json pair = skipped.at(at);
    out += text::format("{} ({:.0f}% alike) are not merged: {}.\n",
                        text::join(pair["ids"].strings(), " and "),
                        pair["similarity"].number() * 100, pair["reason"].view());
  }
  return skipped.size() > most_lines
             ? text::format("{}And {} more; --json lists all.\n", out, skipped.size() - most_lines)
             : out;
}

class Consolidate final : public Module {
public:
  explicit Consolidate(Host host) : host_(host) {}

  Result invoke(std::string_view /*name*/, const Json& arguments) override {
    const knowledge::Cerebrum cerebrum =
        knowledge::read_cerebrum(host_.notes().read(knowledge::cerebrum_file).value_or(""));
    const bool dry_run = arguments["dry_run"].boolean();
    Json merges = Json::array();
    Json backup;
    Result result;
    Json skipped = Json::array();
    for (const SimilarPair& pair : pairs_to_merge(cerebrum, arguments, skipped)) {
      Json merge = Json::object({{"ids", Json::array({pair.first->id, pair.second->id})}});
      result.text += text::format("{} + {}: ", pair.first->id, pair.second->id);
      bool is_asking = false;
      try {
        require_unfiltered(pair);
        is_asking = true;
        const std::string answer = ask(pair);
        is_asking = false;
        const std::string merged = merge_in(answer, pair.first->text, pair.second->text);
        if (!dry_run) {
          backup = backup.is_null() ? Json(call<backups::Create>(host_).name) : backup;
          merge.set("id", replace(pair, merged));
        }
        merges.push(merge.set("text", merged));
        result.text += merged + "\n";
      } catch (const Error& error) {
        merges.push(merge.set("error", error.what()));
        result.text += text::format("left as they are: {}\n", error.what());
        result.failed = true;
        if (is_asking) {
          break;
        }
      }
    }
    result.text += skipped_text(skipped);
    result.text +=
        merges.empty() && skipped.empty() ? "No two entries are similar enough to merge."
        : backup.is_null()
            ? "Nothing was written."
            : "The originals are archived. " +
                  knowledge::how_to_undo(backup.view(), {std::string(knowledge::cerebrum_file)});
    result.data = Json::object({{"merges", merges}, {"dry_run", dry_run}, {"backup", backup}});
    result.data.set("skipped", skipped);
    return result;
  }

private:
  // The model sees masks and gaps, which must not take the place of the user's text.
  void require_unfiltered(const SimilarPair& pair) const {
    const std::string written = text::normalised(
        platform::read_text(host_.notes().locate(knowledge::cerebrum_file)).value_or(""));
    const std::string shown = host_.redact(written);
    const std::vector<std::string_view> written_lines = text::lines(written);
    const std::vector<std::string_view> shown_lines = text::lines(shown);
    const knowledge::Cerebrum cerebrum = knowledge::read_cerebrum(shown);
    for (const knowledge::Entry& entry : cerebrum.entries) {
      const bool is_of_pair = entry.id == pair.first->id || entry.id == pair.second->id;
      for (size_t at = entry.line; is_of_pair && at < entry.end; ++at) {
        if (written_lines.at(at) != shown_lines.at(at)) {
          throw Error(entry.id + " holds a secret or private text; merge them by hand");
        }
      }
    }
  }

  std::string ask(const SimilarPair& pair) const {
    host_.progress(text::format("Merging {} and {}", pair.first->id, pair.second->id));
    const std::string prompt =
        text::format("First note:\n{}\n\nSecond note:\n{}", pair.first->text, pair.second->text);
    return call<llm::Ask>(host_, {.system = std::string(task), .prompt = prompt}).text;
  }

  // Added first, so that a failure half way leaves one entry too many and never one too few.
  std::string replace(const SimilarPair& pair, const std::string& merged) const {
    std::string id =
        call<cerebrum::Remember>(
            host_, {.text = merged, .section = std::string(name_of(pair.first->section))})
            .id;
    for (const std::string& old : std::set{pair.first->id, pair.second->id}) {
      if (id != old) {
        call<cerebrum::Forget>(host_, {.id = old});
      }
    }
    return id;
  }

  Host host_;
};

} // namespace
} // namespace wolf::consolidate

WOLF_EXPORT_MODULE(wolf::consolidate::Consolidate)
