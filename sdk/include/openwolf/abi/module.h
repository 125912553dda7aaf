/* A feature module: it hears events and runs commands. */
#ifndef OPENWOLF_ABI_MODULE_H
#define OPENWOLF_ABI_MODULE_H

#include <openwolf/abi/base.h>
#include <openwolf/abi/event.h>

#define WOLF_MODULE_ID "wolf.module/1"

typedef struct wolf_reply wolf_reply;

/* The host copies every string. It ignores a denial or a replacement that `can` rules out. */
struct wolf_reply {
  uint32_t struct_size;

  /* Notes share one token budget, highest priority first; 50 is ordinary. A note that this event
   * cannot carry waits for the next that can. With a `once` key, a note is delivered only once
   * while the actor's context lasts. */
  void (*note)(const wolf_reply* reply, wolf_str text, int32_t priority, wolf_str once);
  /* Stops the call. A denial wins over every other reply. */
  void (*deny)(const wolf_reply* reply, wolf_str reason);
  /* Stops a read of `path` and gives `notice` instead of a result of `tokens` tokens. */
  void (*withhold)(const wolf_reply* reply, wolf_str path, wolf_str notice, uint64_t tokens);
  /* Gives the model `output` instead of the call's result. */
  void (*replace)(const wolf_reply* reply, wolf_str output);
  /* Says which WOLF_TEXT_ kind the texts of the calls after this one are. Until then a replacement
   * is output, and the rest is prose. */
  void (*set_text_kind)(const wolf_reply* reply, uint32_t kind);
};

/* What a command gives back: `data` for programs and `text` for people. */
typedef struct wolf_result {
  uint32_t struct_size;
  bool failed; /* Set to end a command with exit code 1 although it has a result. */
  wolf_json* data;
  const wolf_sink* text;
  uint32_t text_kind; /* The WOLF_TEXT_ kind of `text` and of the strings in `data`. */
} wolf_result;

/* Either function may be NULL; an adapter offers this table for `invoke` alone. On failure it
 * writes why to `error` and returns false. */
typedef struct wolf_module {
  uint32_t struct_size;

  /* Called for the events that the manifest lists. A failure voids this module's reply only. */
  bool (*on_event)(void* self, const wolf_event* event, const wolf_reply* reply,
                   const wolf_sink* error);
  /* Called for the commands and services that the manifest lists. `arguments` is an object. */
  bool (*invoke)(void* self, wolf_str name, const wolf_json* arguments, wolf_result* result,
                 const wolf_sink* error);
} wolf_module;

#endif
