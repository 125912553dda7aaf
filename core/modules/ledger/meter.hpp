// Measured usage: what the adapters' `usage.read` finds in their agents' own records.
#pragma once

#include "contracts/usage.hpp"
#include "modules/ledger/account.hpp"

#include <openwolf/host.hpp>

#include <map>
#include <vector>

namespace wolf::ledger {

struct Reading {
  std::string agent;
  std::string session;
  std::string path;
  Json cursor{};
  std::vector<usage::Usage> replies{};
  std::string problem{};
  bool is_news = false;
  bool has_more = false;
};

struct UsageRow {
  std::string session;
  std::string agent;
  std::string model;
  std::string day;
  Measured measured;
  std::optional<double> cost{}; // In US dollars, if the model has a price.
  WOLF_FIELDS(session, agent, model, day, measured, cost)
};

std::string day_of(int64_t time_ms);

class Meter {
public:
  Meter(Host host, Store store) : host_(host), store_(store) {}

  // What is new in a session's records, or as much of it as `patience_ms` allows. An empty `path`
  // stands for the last one given. It changes nothing, so it needs no lock.
  Reading read(const SessionInfo& session, std::string_view path, int64_t patience_ms) const;
  // Call it in a transaction. Booking a reading twice adds nothing, nor does a reply up to
  // `counted_until`.
  void book(const Reading& reading, int64_t counted_until) const;
  // Replaces a session's usage by another tool's figures for each model.
  void set(const std::string& agent, const std::string& session, const std::string& day,
           const std::map<std::string, Measured>& usage) const;
  // Moves a session's usage into its days' rows.
  void fold(const std::string& agent, const std::string& session) const;
  // Takes the `key_of` some sessions, and gives for each the time of its last reply.
  std::map<int64_t, int64_t> forget_replies(const std::vector<int64_t>& sessions) const;

  std::vector<UsageRow> rows(const Selection& selection) const;
  // A session's own requests from a time on, in their order; none if they cannot be told apart.
  std::vector<Sent> requests(std::string_view agent, std::string_view session, int64_t since) const;
  Measured lifetime() const;
  Measured of_session(std::string_view agent, std::string_view session) const;
  // For each agent whose records could not be read, "AGENT: why".
  std::vector<std::string> problems(const Selection& selection) const;

private:
  Host host_;
  Store store_;
};

} // namespace wolf::ledger
