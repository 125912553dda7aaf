#pragma once

#include <string_view>

namespace wolf::ledger {

// Every total is a plain sum over `sessions` and `usage`. Old rows of both can therefore be folded
// into one row under a made-up session name, with `stands_for` counting the sessions in it. The
// other tables hold detail that no total needs.
//
// sessions     Estimates. `started` is in the key so that a session whose log was deleted adds to
//              its old row instead of replacing it. `day` is the local date of `ended`.
// file_lists   {reads, writes}, as token-ledger.json lists them.
// usage        What the agents recorded. A figure is NULL if they did not.
// replies      What each reply has added to `usage`, so that reading it again adds nothing.
// transcripts  How far each session's records have been read. A session that loses this row and
//              its replies, and is then resumed, would be counted again.
inline constexpr std::string_view schema = R"(
  CREATE TABLE sessions(
    id INTEGER PRIMARY KEY, session TEXT NOT NULL, agent TEXT NOT NULL, started INTEGER NOT NULL,
    ended INTEGER NOT NULL, day TEXT NOT NULL, log_size INTEGER NOT NULL, reads INTEGER NOT NULL,
    writes INTEGER NOT NULL, repeated_reads INTEGER NOT NULL, withheld_reads INTEGER NOT NULL,
    denials INTEGER NOT NULL, read_tokens INTEGER NOT NULL, write_tokens INTEGER NOT NULL,
    avoided INTEGER NOT NULL, injected INTEGER NOT NULL, stands_for INTEGER NOT NULL DEFAULT 1,
    UNIQUE(session, agent, started));
  CREATE TABLE file_lists(id INTEGER PRIMARY KEY, files TEXT NOT NULL);
  CREATE TABLE usage(
    session TEXT, agent TEXT, model TEXT, day TEXT, replies INTEGER NOT NULL, input INTEGER,
    cache_read INTEGER, cache_write INTEGER, cache_write_1h INTEGER, output INTEGER,
    PRIMARY KEY(session, agent, model, day)) WITHOUT ROWID;
  CREATE TABLE replies(
    key TEXT PRIMARY KEY, session TEXT, model TEXT, day TEXT, input INTEGER, cache_read INTEGER,
    cache_write INTEGER, cache_write_1h INTEGER, output INTEGER) WITHOUT ROWID;
  CREATE TABLE transcripts(
    session TEXT, agent TEXT, path TEXT NOT NULL, cursor TEXT NOT NULL, problem TEXT NOT NULL,
    PRIMARY KEY(session, agent)) WITHOUT ROWID;
  CREATE TABLE ledger AS SELECT CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER) AS created;
)";

} // namespace wolf::ledger
