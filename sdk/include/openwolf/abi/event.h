/* The event model: what adapters produce and modules receive. */
#ifndef OPENWOLF_ABI_EVENT_H
#define OPENWOLF_ABI_EVENT_H

#include <openwolf/abi/base.h>

enum {
  WOLF_EVENT_SESSION_START = 1,
  WOLF_EVENT_PROMPT = 2,
  WOLF_EVENT_BEFORE_READ = 3,
  WOLF_EVENT_AFTER_READ = 4,
  WOLF_EVENT_BEFORE_WRITE = 5,
  WOLF_EVENT_AFTER_WRITE = 6,
  WOLF_EVENT_BEFORE_SHELL = 7,
  WOLF_EVENT_AFTER_SHELL = 8,
  WOLF_EVENT_SUBAGENT_START = 9,
  WOLF_EVENT_COMPACTION = 10,
  WOLF_EVENT_TURN_END = 11,
  WOLF_EVENT_SESSION_END = 12,
  /* The agent's own tool for searching the text of files. `text` is the pattern, and `files` are
   * the files and folders that it was pointed at. */
  WOLF_EVENT_BEFORE_SEARCH = 13,
  WOLF_EVENT_AFTER_SEARCH = 14,
  /* The conversation is about to be sent to the model, and the agent lets old parts of it be
   * replaced. docs/sdk-reference.md gives the form of `text` and of the replacement. */
  WOLF_EVENT_BEFORE_REQUEST = 15
};

/* Why a session starts. Every source but RESUME begins with an empty context. */
enum {
  WOLF_SOURCE_STARTUP = 0,
  WOLF_SOURCE_RESUME = 1,
  WOLF_SOURCE_CLEAR = 2,
  WOLF_SOURCE_COMPACT = 3
};

/* What the answer to an event can carry. */
enum {
  WOLF_CAN_NOTE = 1,
  WOLF_CAN_DENY = 2,
  WOLF_CAN_REPLACE = 4,
  /* A denial may stand in for a result: the adapter knows who asks and what they were shown. */
  WOLF_CAN_WITHHOLD = 8,
  /* A notice that the user sees and the model does not. */
  WOLF_CAN_TELL_USER = 16
};

enum {
  WOLF_CHANGE_NONE = 0,
  WOLF_CHANGE_CREATE = 1,
  WOLF_CHANGE_MODIFY = 2,
  WOLF_CHANGE_REMOVE = 3
};

/* What `added` and `removed` hold. Before a write, the host widens fragments to whole lines and
 * puts the present text of a file that is replaced into `removed`. */
enum {
  WOLF_EDIT_LINES = 0,
  WOLF_EDIT_FRAGMENT = 1,
  WOLF_EDIT_EVERY_FRAGMENT = 2,
  WOLF_EDIT_WHOLE_FILE = 3
};

typedef struct wolf_file {
  uint32_t struct_size;
  uint32_t change;
  uint32_t edit;
  /* The lines read, from 1 and inclusive. 0 and 0 is the whole file; a last line of 0 is the end.
   */
  uint32_t first_line;
  uint32_t last_line;
  /* Adapters give paths as the agent did. Modules get them relative to the project root, with
   * forward slashes, and never see a file outside the project. */
  wolf_str path;
  wolf_str previous_path; /* Set when the write renames the file. */
  wolf_str added;
  wolf_str removed;
} wolf_file;

typedef struct wolf_event {
  uint32_t struct_size;
  uint32_t kind;
  uint32_t source;
  uint32_t can;
  /* The most bytes of notes that the agent passes on whole; 0 if it has no limit. */
  uint32_t note_limit;
  /* Tokens that the agent adds around `output`, such as line numbers. */
  uint32_t framing_tokens;
  bool failed;
  bool truncated; /* The model got less than the call asked for. */

  wolf_str agent;   /* The adapter's name; set by the host. */
  wolf_str session; /* Set by the host, from the adapter's `locate`. */
  wolf_str actor;   /* A subagent's id; empty for the main agent. */
  wolf_str call_id; /* Pairs the events of one tool call, where the agent has such an id. */
  wolf_str cwd;     /* Absolute; relative paths start here. */
  wolf_str transcript;
  wolf_str text;    /* The prompt, or at turn end the last answer. */
  wolf_str command; /* Also set on a read that goes through the shell. */
  wolf_str output;  /* The call's result, or its error. */

  const wolf_file* const* files;
  size_t file_count;

  /* The most that the model is shown of this call's result; 0 if the agent has no such limit.
   * No saving is booked beyond it. Set before a read too, as is `framing_per_line`. */
  uint32_t result_bytes;
  uint32_t result_lines;
  uint32_t framing_per_line; /* Tokens that the agent adds to each line of a file that is read. */
} wolf_event;

#endif
