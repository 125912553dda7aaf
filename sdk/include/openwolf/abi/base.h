/* The types that every other header uses. */
#ifndef OPENWOLF_ABI_BASE_H
#define OPENWOLF_ABI_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define WOLF_ABI_MAJOR 1

/* UTF-8, not terminated. `data` may be NULL when `size` is 0. */
typedef struct wolf_str {
  const char* data;
  size_t size;
} wolf_str;

/* Receives text from the other side, which may call `write` any number of times. */
typedef struct wolf_sink {
  void* context;
  void (*write)(void* context, wolf_str text);
} wolf_sink;

/* What a text is. That decides what the privacy filter takes out of it. */
enum {
  /* A note, or what the user typed. It loses its private blocks and its secrets. */
  WOLF_TEXT_PROSE = 0,
  /* A command, or what one printed. It loses its secrets; a private tag in it is only text. */
  WOLF_TEXT_OUTPUT = 1,
  /* Source code, which may be edited. It loses only values that really look like credentials. */
  WOLF_TEXT_CODE = 2,
  /* A note that may be edited and written back. It loses its private blocks alone. */
  WOLF_TEXT_EDITABLE_NOTE = 3,
  /* Parts that were each filtered as what they are. It loses nothing more. */
  WOLF_TEXT_FILTERED = 4
};

/* Why a call failed, for a caller that must tell causes apart. Treat an unknown code as the first.
 */
enum {
  WOLF_ERROR_OTHER = 0,
  /* The plugin does not run the command or service that it was asked for. */
  WOLF_ERROR_NOT_IMPLEMENTED = 1,
  /* No enabled plugin offers that command or service. */
  WOLF_ERROR_NOT_OFFERED = 2,
  /* There is no .wolf/ folder here or above. */
  WOLF_ERROR_NO_PROJECT = 3,
  /* Another process holds a lock; the same call may succeed later. */
  WOLF_ERROR_BUSY = 4,
  /* What the request names, such as an entry or a session, does not exist. */
  WOLF_ERROR_NOT_FOUND = 5
};

typedef struct wolf_host wolf_host;
typedef struct wolf_json wolf_json;

#ifndef __cplusplus
/* A wolf_str from a string literal. */
#define WOLF_STR(literal) ((wolf_str){"" literal, sizeof(literal) - 1})
#endif

#endif
