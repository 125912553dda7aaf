/* Its manifest claims the present ABI, and its library a later one. */
#include <openwolf/abi.h>

WOLF_EXPORT const wolf_plugin openwolf_plugin = {WOLF_ABI_MAJOR + 1, sizeof(wolf_plugin), NULL,
                                                 NULL, NULL};
