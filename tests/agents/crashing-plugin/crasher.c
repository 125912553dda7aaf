#include <openwolf/abi.h>

#include <signal.h>

static void* create(const wolf_host* host, const wolf_sink* error) {
  raise(SIGSEGV);
  return NULL;
}

static void destroy(void* self) {}

static const void* get_extension(wolf_str id) { return NULL; }

const wolf_plugin openwolf_plugin = {.abi_major = WOLF_ABI_MAJOR,
                                     .struct_size = sizeof(wolf_plugin),
                                     .create = create,
                                     .destroy = destroy,
                                     .get_extension = get_extension};
