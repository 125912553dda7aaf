#include "formats/format_version.hpp"
#include "formats/salvage.hpp"
#include "modules/ledger/book.hpp"
#include "modules/ledger/ledger_file.hpp"
#include "modules/ledger/overhead.hpp"
#include "modules/ledger/report.hpp"
#include "modules/ledger/tally.hpp"
#include "modules/ledger/waste.hpp"
#include "util/platform/files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <openwolf/module.hpp>

#include <algorithm>

namespace wolf::ledger {
namespace {

// Works from the host's session logs, so no tool call has to load it.
class Ledger final : public Module {
public:
  explicit Ledger(Host host) : host_(host) {}

  void on_event(const Event& event, Reply& /*reply*/) override {
    if (event.kind == EventKind::session_start || event.kind == EventKind::subagent_start) {
      log_standing_text(host_, event);
      return;
    }
    Book book(host_, limits());
    book.book_turn({.agent = std::string(event.agent), .session = std::string(event.session)},
                   event.transcript);
    render_if_possible(book);
  }

  Result invoke(std::string_view name, const Json& arguments) override {
    if (name == "retention.trim") {
      return {Json::object({{"actions", trim(arguments)}})};
    }
    if (name == "ledger.session") {
      return {balance_of(arguments["agent"].view(), arguments["session"].view())};
    }
    Book book(host_, limits());
    book.catch_up(host_.session().list());
    if (name == "session.forget") {
      return {}; // Its log is about to go, and is booked now. Figures are no conversation.
    }
    if (name == "init") {
      return init(book);
    }
    if (name == "ledger.sessions") {
      return {listed_sessions(book)};
    }
    return name == "status" ? status(book) : report_of(host_, book, arguments);
  }

private:
  static Limits limits_in(const Json& limits) {
    return {limits["token_ledger_max_sessions"].integer(),
            static_cast<size_t>(limits["session_io_max"].integer())};
  }

  // With retention switched off there are none.
  Limits limits() const {
    const Json offers = host_.collect("retention.limits");
    return offers.empty() ? Limits{INT64_MAX, SIZE_MAX} : limits_in(offers.at(0));
  }

  void render(const Book& book) const {
    const auto render_over = [&](std::optional<std::string_view> current) {
      return std::optional(rendered_ledger(current, book, waste_flags(host_, book, {})));
    };
    host_.notes().edit(ledger_file, render_over, {.verbatim = true, .derived = true});
  }

  void render_if_possible(const Book& book) const {
    try {
      render(book);
    } catch (const Error&) {
      // The figures are booked, and the next turn of any session writes them. `status` meets a
      // lasting cause itself.
    }
  }

  std::optional<std::string> file() const {
    return platform::read_file(host_.notes().locate(ledger_file));
  }

  Result init(Book& book) const {
    const std::optional<std::string> bytes = file();
    if (bytes && is_from_newer_version(*bytes)) {
      return {Json::object({{"summary", damage_in(*bytes)}})};
    }
    const OldLedger old = read_old_ledger(host_, bytes);
    // Before the book knows them, since from then on any turn's end drops their rows from the file.
    if (bytes && std::ranges::any_of(old.sessions, [&](const OldSession& each) {
          return !book.rows().knows(each.session.agent, each.session.id);
        })) {
      ensure_backup(host_, *bytes);
    }
    std::vector<std::string> lines = old.damage;
    if (const int64_t count = book.take_over(old); count > 0) {
      lines.insert(lines.begin(), text::format("Imported {} from the older ledger.",
                                               text::counted(count, "session")));
    }
    if (book.excess() > 0) {
      book.fold_excess();
      book.shrink();
    }
    if (!bytes || damage_in(*bytes).empty()) {
      render(book);
    }
    return {Json::object({{"created", bytes ? Json::array() : Json::array({ledger_file})},
                          {"summary", text::join(lines, " ")}})};
  }

  Json trim(const Json& request) const {
    const Limits limits = limits_in(request["limits"]);
    Book book(host_, limits);
    const bool dry_run = request["dry_run"].boolean();
    std::vector<SessionInfo> expired;
    for (const Json& log : request["expired"].items()) {
      expired.push_back({log["agent"].string(), log["session"].string(),
                         static_cast<uint64_t>(log["size"].integer())});
    }
    if (!dry_run && book.catch_up(expired)) {
      render_if_possible(book);
    }
    // A few rows too many, which are not listed, spare most sessions a wait for the disk.
    const int64_t excess = book.excess();
    if (excess <= (expired.empty() ? limits.sessions / 10 : 0)) {
      return Json::array();
    }
    if (!dry_run) {
      book.fold_excess();
      render_if_possible(book);
    }
    return Json::array(
        {text::format("merge {} into the ledger's totals", text::counted(excess, "old session"))});
  }

  Json balance_of(std::string_view agent, std::string_view session) const {
    const Tally tally = tally_of(host_.session().find({.agent = agent, .session = session}),
                                 framing_of(host_, std::string(agent)));
    Json savings = Json::array();
    for (const Saving& saving : tally.savings) {
      savings.push(Json::object({{"position", saving.position},
                                 {"module", saving.module},
                                 {"saved", saving.saved},
                                 {"avoided", saving.avoided()},
                                 {"undone", saving.undone}}));
    }
    return Json::object({{"avoided", tally.totals.avoided},
                         {"injected", tally.totals.injected},
                         {"net", tally.totals.net()},
                         {"savings", std::move(savings)}});
  }

  static Json listed_sessions(const Book& book) {
    Json sessions = Json::array();
    for (Statement row = book.listings(); row.next();) {
      sessions.push(Json::parse(row.view(0)));
    }
    return sessions;
  }

  static bool is_from_newer_version(std::string_view text) {
    return knowledge::is_from_newer_version(knowledge::salvaged_json(text));
  }

  static std::string damage_in(std::string_view text) {
    try {
      parse_ledger(text);
      return "";
    } catch (const Error& error) {
      return text::format(
          ".wolf/{}: {}. It is left as it is, and new figures are saved for later{}.", ledger_file,
          error.what(), is_from_newer_version(text) ? "" : "; correct the file or delete it");
    }
  }

  Result status(const Book& book) const {
    const std::string damage = damage_in(file().value_or("{}"));
    const BookedSession all = book.rows().lifetime();
    const Totals& sum = all.totals;
    return {Json::object(
        {{"facts",
          Json::object({{"sessions", all.stands_for}, {"total", sum.total()}, {"net", sum.net()}})},
         {"summary", text::format("{}, {} tokens read and written, net saving {}",
                                  text::counted(all.stands_for, "session"),
                                  text::grouped(sum.total()), text::grouped(sum.net()))},
         {"problems", damage.empty() ? Json::array() : Json::array({damage})}})};
  }

  Host host_;
};

} // namespace
} // namespace wolf::ledger

WOLF_EXPORT_MODULE(wolf::ledger::Ledger)
