/* Each session's append-only log: the host's history of it, and the plugins' own records. */
#ifndef OPENWOLF_ABI_SESSION_H
#define OPENWOLF_ABI_SESSION_H

#include <openwolf/abi/base.h>

#define WOLF_SESSION_ID "wolf.session/1"

enum {
  WOLF_SCOPE_SESSION = 0,
  /* The present actor's records since its context was last emptied by a start or a compaction. */
  WOLF_SCOPE_CONTEXT = 1
};

typedef struct wolf_query {
  uint32_t struct_size;
  uint32_t scope;
  bool last_only;
  uint64_t after; /* Only records with a greater position. */
  /* One of the plugin's own, named as it was for `append`; any plugin's, as "PLUGIN.TOPIC"; or the
   * host's "event" or "delivery". Empty matches all. */
  wolf_str topic;
  wolf_str key;   /* Empty matches all. */
  wolf_str agent; /* With `session`, names a log other than the present one. */
  wolf_str session;
} wolf_query;

typedef struct wolf_session {
  uint32_t struct_size;

  /* Adds a record to the present session under the topic "PLUGIN.`topic`". The strings in `data`
   * go through the privacy filter; `key` is an identifier and does not. */
  bool (*append)(const wolf_host* host, wolf_str topic, wolf_str key, const wolf_json* data);
  /* An array of {position, time, topic, actor, key, data}, oldest first. `time` is in
   * milliseconds since 1970. */
  bool (*find)(const wolf_host* host, const wolf_query* query, wolf_json* records);
  /* An array of {agent, session, size, modified} for every log of the project. */
  bool (*list)(const wolf_host* host, wolf_json* sessions);
  /* Deletes a log, other than the present session's. */
  bool (*remove)(const wolf_host* host, wolf_str agent, wolf_str session);
  /* `append` for strings of a WOLF_TEXT_ kind other than prose. */
  bool (*append_as)(const wolf_host* host, wolf_str topic, wolf_str key, const wolf_json* data,
                    uint32_t kind);
} wolf_session;

#endif
