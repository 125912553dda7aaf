#pragma once

#include <string_view>

namespace wolf::ledger {

// Every total is a plain sum over `sessions` and `usage`. Old rows of both are folded into one for
// each agent and day, whose session is ''. The other tables hold detail that no total needs.
//
// sessions     Estimates. `started` is in the key so that a session whose log was deleted adds to
//              its old row instead of replacing it; only its first row `stands_for` a session.
//              `day` is the local date of `ended`. `imported` counts another tool's sessions.
// listings     Each row as token-ledger.json lists it, so that a turn's end builds only its own.
// usage        What the agents recorded. A figure is NULL if they did not.
// replies      What each reply has added to `usage`, so that reading it again adds nothing.
// transcripts  How far each session's records have been read.
// closed       All that stays of a folded or imported session, in 20 bytes: up to when its log and
//              its replies have been counted, in case it is resumed.
// ledger       `claimed` is what older tools said they had saved.
inline constexpr std::string_view schema = R"(
  CREATE TABLE sessions(
    id INTEGER PRIMARY KEY, session TEXT NOT NULL, agent TEXT NOT NULL, started INTEGER NOT NULL,
    ended INTEGER NOT NULL, day TEXT NOT NULL, log_size INTEGER NOT NULL,
    logged_until INTEGER NOT NULL, stands_for INTEGER NOT NULL, imported INTEGER NOT NULL,
    shares TEXT NOT NULL, reads INTEGER NOT NULL, writes INTEGER NOT NULL,
    repeated_reads INTEGER NOT NULL, withheld_reads INTEGER NOT NULL, denials INTEGER NOT NULL,
    read_tokens INTEGER NOT NULL, write_tokens INTEGER NOT NULL, avoided INTEGER NOT NULL,
    injected INTEGER NOT NULL, repeated_tokens INTEGER NOT NULL, memory_tokens INTEGER NOT NULL,
    anatomy_tokens INTEGER NOT NULL, UNIQUE(session, agent, started));
  CREATE INDEX newest ON sessions(ended) WHERE session != '';
  CREATE TABLE listings(id INTEGER PRIMARY KEY, row TEXT NOT NULL);
  CREATE TABLE usage(
    session TEXT, agent TEXT, model TEXT, day TEXT, replies INTEGER NOT NULL, input INTEGER,
    cache_read INTEGER, cache_write INTEGER, cache_write_1h INTEGER, output INTEGER,
    PRIMARY KEY(session, agent, model, day)) WITHOUT ROWID;
  CREATE TABLE replies(
    key TEXT PRIMARY KEY, owner INTEGER, time INTEGER, session TEXT, model TEXT, day TEXT,
    input INTEGER, cache_read INTEGER, cache_write INTEGER, cache_write_1h INTEGER,
    output INTEGER) WITHOUT ROWID;
  CREATE TABLE transcripts(
    session TEXT, agent TEXT, path TEXT NOT NULL, cursor TEXT NOT NULL, problem TEXT NOT NULL,
    PRIMARY KEY(session, agent)) WITHOUT ROWID;
  CREATE TABLE closed(
    key INTEGER PRIMARY KEY, logged_until INTEGER NOT NULL, measured_until INTEGER NOT NULL);
  CREATE TABLE ledger AS SELECT
    CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER) AS created, 0 AS claimed;
)";

// Rows that were folded before this no longer tell which of their sessions were measured, so all
// of a day that has usage count.
inline constexpr std::string_view count_measured_sessions = R"(
  ALTER TABLE sessions ADD COLUMN measured INTEGER NOT NULL DEFAULT 0;
  UPDATE sessions SET measured = stands_for WHERE session = '' AND
    (agent, day) IN (SELECT agent, day FROM usage WHERE session = '');
)";

// Rows from before this stay unpriced, and so do sessions with replies from before it: those have
// no `actor`, so nothing tells a subagent's requests from the main conversation's.
inline constexpr std::string_view price_sessions = R"(
  ALTER TABLE sessions ADD COLUMN denied_writes INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE sessions ADD COLUMN denied_commands INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE sessions ADD COLUMN priced_sessions INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE sessions ADD COLUMN bill INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE sessions ADD COLUMN saved_cost INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE sessions ADD COLUMN added_cost INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE sessions ADD COLUMN retries INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE sessions ADD COLUMN retry_cost INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE replies ADD COLUMN actor TEXT;
  ALTER TABLE replies ADD COLUMN token_scale REAL;
  CREATE INDEX owners ON replies(owner);
)";

} // namespace wolf::ledger
