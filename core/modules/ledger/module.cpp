#include "lib/text/format.hpp"
#include "modules/ledger/book.hpp"
#include "modules/ledger/ledger_file.hpp"
#include "modules/ledger/report.hpp"

#include <openwolf/module.hpp>

namespace wolf::ledger {
namespace {

// Works from the host's session logs, so no tool call has to load it.
class Ledger final : public Module {
public:
  explicit Ledger(Host host) : host_(host) {}

  void on_event(const Event& event, Reply& /*reply*/) override {
    Book book(host_);
    book.book_turn({.agent = std::string(event.agent), .session = std::string(event.session)},
                   event.transcript);
    try {
      render(book);
    } catch (const Error&) {
      // The figures are booked, and the next turn of any session writes them. `status` meets a
      // lasting cause itself.
    }
  }

  Result invoke(std::string_view name, const Json& arguments) override {
    Book book(host_);
    book.catch_up();
    if (name == "init") {
      const bool missing = host_.notes().stamp(ledger_file).empty();
      if (missing) {
        render(book);
      }
      return {Json::object({{"created", missing ? Json::array({ledger_file}) : Json::array()}})};
    }
    return name == "status" ? status(book) : report_of(host_, book, arguments);
  }

private:
  void render(const Book& book) const {
    const auto render_over = [&](std::optional<std::string_view> current) {
      return std::optional(
          rendered_ledger(current, book, host_.config()["max_sessions"].integer()));
    };
    host_.notes().edit(ledger_file, render_over, {.verbatim = true, .derived = true});
  }

  static std::string damage_in(std::string_view text) {
    try {
      parse_ledger(text);
      return "";
    } catch (const Error& error) {
      return error.what();
    }
  }

  Result status(const Book& book) const {
    std::string damage;
    host_.notes().edit(ledger_file, [&](std::optional<std::string_view> current) {
      damage = current ? damage_in(*current) : "";
      return std::optional<std::string>();
    });
    const Totals sum = book.lifetime();
    const int64_t sessions = book.session_count();
    return {Json::object(
        {{"facts",
          Json::object({{"sessions", sessions}, {"total", sum.total()}, {"net", sum.net()}})},
         {"summary", text::format("{}, {} tokens read and written, net saving {}",
                                  text::counted(sessions, "session"), text::grouped(sum.total()),
                                  text::grouped(sum.net()))},
         {"problems", damage.empty() ? Json::array() : Json::array({damage})}})};
  }

  Host host_;
};

} // namespace
} // namespace wolf::ledger

WOLF_EXPORT_MODULE(wolf::ledger::Ledger)
