/* The privacy filter, which the host takes from the module named `privacy`. */
#ifndef OPENWOLF_ABI_FILTER_H
#define OPENWOLF_ABI_FILTER_H

#include <openwolf/abi/base.h>

#define WOLF_FILTER_ID "wolf.filter/1"

typedef struct wolf_filter {
  uint32_t struct_size;

  /* Writes `text` to `out` without its private blocks and secrets, keeping every line break. */
  bool (*redact)(void* self, wolf_str text, const wolf_sink* out, const wolf_sink* error);
  /* The same for a WOLF_TEXT_ kind. Without it, the host filters every kind as prose. */
  bool (*redact_as)(void* self, wolf_str text, uint32_t kind, const wolf_sink* out,
                    const wolf_sink* error);
} wolf_filter;

#endif
