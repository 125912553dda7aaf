/* A module written against the C ABI alone. */
#include <openwolf/abi.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  const wolf_host* host;
  uint64_t limit;
} Module;

static void* create(const wolf_host* host, const wolf_sink* error) {
  Module* module = malloc(sizeof *module);
  if (module == NULL) {
    error->write(error->context, WOLF_STR("out of memory"));
    return NULL;
  }
  const wolf_json* limit = host->json->member(host->config(host), WOLF_STR("tokens"));
  module->host = host;
  module->limit = (uint64_t)host->json->integer(limit);
  return module;
}

static bool on_event(void* self, const wolf_event* event, const wolf_reply* reply,
                     const wolf_sink* error) {
  (void)error;
  const Module* module = self;
  const uint64_t tokens = module->host->estimate_tokens(event->output);
  if (tokens > module->limit) {
    char text[128];
    (void)snprintf(text, sizeof text,
                   "That printed about %" PRIu64 " tokens. Next time, use tail or grep.", tokens);
    /* The host copies the text. With a key, the model is told only once. */
    reply->note(reply, (wolf_str){text, strlen(text)}, 50, WOLF_STR("long-output"));
  }
  return true;
}

static const void* get_extension(wolf_str id) {
  static const wolf_module table = {.struct_size = sizeof(wolf_module), .on_event = on_event};
  const wolf_str wanted = WOLF_STR(WOLF_MODULE_ID);
  return id.size == wanted.size && memcmp(id.data, wanted.data, id.size) == 0 ? &table : NULL;
}

const wolf_plugin openwolf_plugin = {.abi_major = WOLF_ABI_MAJOR,
                                     .struct_size = sizeof(wolf_plugin),
                                     .create = create,
                                     .destroy = free,
                                     .get_extension = get_extension};
