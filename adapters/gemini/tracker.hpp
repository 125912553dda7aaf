// What Gemini's payloads do not say, kept in the session log: whether a subagent is running, and
// whether the history has been compressed.
#pragma once

#include <openwolf/session.hpp>

#include <string>
#include <utility>

namespace wolf::gemini {

class Tracker {
public:
  Tracker(Session session, std::string transcript)
      : session_(session), transcript_(std::move(transcript)) {}

  void open_subagent() const;
  void close_subagent() const;
  void close_subagents() const;
  // A name for the latest subagent while any is open, else empty.
  std::string actor() const;

  // True once for each compression that the transcript shows and that was not foreseen. Reads only
  // its recent part, and records on the way that old results were shortened.
  bool finds_compression() const;
  void note_shortening() const;
  void skip_transcript() const;
  // The compression that is about to happen is known already.
  void expect_compression() const;
  // The same for one that is likely. True once a turn, since Gemini may find nothing to compress.
  bool foresee_compression() const;
  void end_turn() const;

private:
  template <class Topic> void remember(std::string_view key, const Topic& data) const;
  uint64_t transcript_size() const;
  // The key of this turn's last Foreseen; empty if it has none.
  std::string foresight() const;

  Session session_;
  std::string transcript_;
};

} // namespace wolf::gemini
