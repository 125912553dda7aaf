/* An adapter: it translates between one agent and the event model. */
#ifndef OPENWOLF_ABI_ADAPTER_H
#define OPENWOLF_ABI_ADAPTER_H

#include <openwolf/abi/base.h>
#include <openwolf/abi/event.h>

#define WOLF_ADAPTER_ID "wolf.adapter/1"

/* One run of `openwolf hook NAME [ARGUMENT...]`. */
typedef struct wolf_call {
  uint32_t struct_size;
  const wolf_json* payload;   /* Standard input. */
  const wolf_json* arguments; /* An array of strings. */
} wolf_call;

/* Where a call comes from. The adapter writes to each sink what it knows. */
typedef struct wolf_origin {
  uint32_t struct_size;
  const wolf_sink* session;
  const wolf_sink* cwd;
  const wolf_sink* launch_folder; /* The search for the project starts here, then at `cwd`. */
} wolf_origin;

typedef struct wolf_event_sink {
  void* context;
  void (*emit)(void* context, const wolf_event* event);
} wolf_event_sink;

/* The merged reply of all modules. It holds only what the last event's `can` allows. */
typedef struct wolf_answer {
  uint32_t struct_size;
  bool replaces;
  wolf_str notes;
  wolf_str denial; /* Empty unless the call is to be stopped. */
  wolf_str replacement;
  wolf_str notice; /* For the user alone; it must reach no request to the model. */
} wolf_answer;

/* All are required. On failure each writes why to `error` and returns false. */
typedef struct wolf_adapter {
  uint32_t struct_size;

  /* First, before there is a project, a session or any config. */
  bool (*locate)(void* self, const wolf_call* call, const wolf_origin* origin,
                 const wolf_sink* error);
  /* Emits the events that the call stands for: none, one or several. */
  bool (*decode)(void* self, const wolf_call* call, const wolf_event_sink* events,
                 const wolf_sink* error);
  /* Writes what the agent reads on the hook's standard output. Skipped if there was no event. */
  bool (*encode)(void* self, const wolf_call* call, const wolf_answer* answer, const wolf_sink* out,
                 const wolf_sink* error);

  /* Says what the agent's files must hold; the host edits them. docs/sdk-reference.md gives the
   * form of `request` and `wiring`. */
  bool (*describe_wiring)(void* self, const wolf_json* request, wolf_json* wiring,
                          const wolf_sink* error);
} wolf_adapter;

#endif
