#include "contracts/host.hpp"
#include "contracts/host_topics.hpp"
#include "contracts/ledger.hpp"
#include "contracts/open.hpp"
#include "contracts/retention.hpp"
#include "formats/format_version.hpp"
#include "formats/names.hpp"
#include "formats/salvage.hpp"
#include "modules/ledger/book.hpp"
#include "modules/ledger/ledger_file.hpp"
#include "modules/ledger/report.hpp"
#include "modules/ledger/tally.hpp"
#include "util/platform/files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <openwolf/module.hpp>

#include <algorithm>

namespace wolf::ledger {
namespace {

constexpr uint64_t longest_log_at_exit = 128U << 10U;

// Works from the host's session logs, so no tool call has to load it.
class Ledger final : public Module {
public:
  explicit Ledger(Host host) : host_(host) {}

  void on_event(const Event& event, Reply& /*reply*/) override {
    if (event.kind == EventKind::session_start || event.kind == EventKind::subagent_start) {
      log_standing_text(host_, event);
      return;
    }
    Book book(host_);
    const SessionInfo session{std::string(event.agent), std::string(event.session)};
    // The user waits for a session's end, and its last turn has mostly left nothing to book.
    if (const auto last = find_last<host::EventRecord>(host_.session());
        last && last->key == name_of(EventKind::turn_end) && !call<host::Later>(host_)) {
      if (book.is_booked(session, event.transcript, last->time)) {
        return;
      }
      if (last->position > longest_log_at_exit) {
        call<host::GoOn>(host_);
        return;
      }
    }
    if (!book.book_turn(session, event.transcript)) {
      call<host::GoOn>(host_);
    }
    render_if_possible(book);
  }

  Result invoke(std::string_view name, const Json& arguments) override {
    if (const auto request = asked<retention::Count>(name, arguments)) {
      count(request->expired);
      return answer<retention::Count>();
    }
    if (const auto request = asked<retention::Trim>(name, arguments)) {
      return answer<retention::Trim>(trim(*request));
    }
    if (const auto request = asked<Balance>(name, arguments)) {
      return answer<Balance>(balance_of(request->agent, request->session));
    }
    if (const auto request = asked<Report>(name, arguments)) {
      return report_of(host_, *request);
    }
    if (const auto request = asked<Figures>(name, arguments)) {
      return answer<Figures>(to_wire(extract_of(host_, *request)));
    }
    Book book(host_);
    book.catch_up(host_.session().list());
    if (asked<open::SessionForget>(name, arguments)) {
      return {}; // Its log is about to go, and is booked now. Figures are no conversation.
    }
    if (asked<open::Init>(name, arguments)) {
      return answer<open::Init>(init(book));
    }
    if (asked<Sessions>(name, arguments)) {
      return answer<Sessions>(listed_sessions(book));
    }
    if (asked<open::Status>(name, arguments)) {
      return answer<open::Status>(status(book));
    }
    return Module::invoke(name, arguments);
  }

private:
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

  open::Init::Reply init(Book& book) const {
    const std::optional<std::string> bytes = file();
    if (bytes && is_from_newer_version(*bytes)) {
      return {.summary = damage_in(*bytes)};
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
    return {.created = bytes ? std::vector<std::string>() : std::vector{std::string(ledger_file)},
            .summary = text::join(lines, " ")};
  }

  void count(const std::vector<retention::ExpiredLog>& expired) const {
    std::vector<SessionInfo> logs;
    logs.reserve(expired.size());
    for (const retention::ExpiredLog& log : expired) {
      logs.push_back({log.agent, log.session, log.size});
    }
    if (Book book(host_); book.catch_up(logs)) {
      render_if_possible(book);
    }
  }

  retention::Trim::Reply trim(const retention::Trim::Request& request) const {
    Book book(host_, request.limits);
    // A few rows too many, which are not listed, spare most sessions a wait for the disk.
    const int64_t excess = book.excess();
    if (excess <= (request.expired.empty() ? request.limits.token_ledger_max_sessions / 10 : 0)) {
      return {};
    }
    if (!request.dry_run) {
      book.fold_excess();
      render_if_possible(book);
    }
    return {.actions = {text::format("merge {} into the ledger's totals",
                                     text::counted(excess, "old session"))}};
  }

  Balance::Reply balance_of(std::string_view agent, std::string_view session) const {
    const Tally tally =
        tally_of(host_, agent, host_.session().find({.agent = agent, .session = session}));
    return {tally.totals.avoided, tally.totals.injected, tally.totals.net(), tally.savings};
  }

  static Sessions::Reply listed_sessions(const Book& book) {
    Sessions::Reply sessions;
    for (Statement row = book.listings(); row.next();) {
      sessions.push_back(Json::parse(row.view(0)));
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

  open::Status::Reply status(const Book& book) const {
    const std::string damage = damage_in(file().value_or("{}"));
    const BookedSession all = book.rows().sum();
    const Totals& sum = all.totals;
    return {.facts = Json::object(
                {{"sessions", all.stands_for}, {"total", sum.total()}, {"net", sum.net()}}),
            .summary = text::format("{}, {} tokens read and written, net saving {}",
                                    text::counted(all.stands_for, "session"),
                                    text::grouped(sum.total()), text::grouped(sum.net())),
            .problems = damage.empty() ? std::vector<std::string>() : std::vector{damage}};
  }

  Host host_;
};

} // namespace
} // namespace wolf::ledger

WOLF_EXPORT_MODULE(wolf::ledger::Ledger)
