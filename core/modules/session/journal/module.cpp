#include "modules/session/journal/ageing.hpp"
#include "modules/session/journal/journal.hpp"
#include "modules/session/journal/memory_writer.hpp"

#include <openwolf/module.hpp>

namespace wolf::journal {
namespace {

class Journal final : public Module {
public:
  explicit Journal(Host host) : host_(host) {}

  void on_event(const Event& event, Reply& /*reply*/) override { write_rows(host_, event); }

  Result invoke(std::string_view name, const Json& arguments) override {
    if (name == "digest") {
      return {digest_part(host_, arguments)};
    }
    if (name == "session.summary") {
      const std::string_view note = note_lacking_summary(host_);
      return {Json::object({{"missing", !note.empty()}, {"note", note}})};
    }
    if (name == "notes.catch_up") {
      return {Json::object(
          {{"text",
            enter_waiting(host_) ? "Added the latest sessions to .wolf/memory.md.\n" : ""}})};
    }
    if (name == "retention.trim") {
      return {trim_memory(host_, arguments)};
    }
    const bool created = host_.notes().create(memory_name, new_memory);
    return {Json::object({{"created", created ? Json::array({memory_name}) : Json::array()}})};
  }

private:
  Host host_;
};

} // namespace
} // namespace wolf::journal

WOLF_EXPORT_MODULE(wolf::journal::Journal)
