/* What the host hands to every plugin. */
#ifndef OPENWOLF_ABI_HOST_H
#define OPENWOLF_ABI_HOST_H

#include <openwolf/abi/base.h>
#include <openwolf/abi/json.h>

/* A call that returns false or NULL has failed, and `last_error` says why. */
struct wolf_host {
  uint32_t struct_size;
  const wolf_json_api* json;

  /* A static table for an id such as WOLF_STORE_ID, or NULL if this host lacks it. */
  const void* (*get_extension)(wolf_str id);
  /* Lives until this plugin's next call to the host. */
  wolf_str (*last_error)(const wolf_host* host);

  /* Absolute paths that live as long as the host. The root is empty until a project is found. */
  wolf_str (*project_root)(const wolf_host* host);
  wolf_str (*plugin_folder)(const wolf_host* host);

  /* The plugin's own settings, checked against its manifest and with defaults filled in, and the
   * settings that all plugins share (`lang`). Both are objects that live as long as the host. */
  const wolf_json* (*config)(const wolf_host* host);
  const wolf_json* (*shared_config)(const wolf_host* host);

  /* Runs a command or service of an enabled plugin, and puts its data into `result`. "PLUGIN:NAME"
   * asks one plugin. docs/sdk-reference.md lists the host's own services, "host.*". */
  bool (*invoke)(const wolf_host* host, wolf_str name, const wolf_json* arguments,
                 wolf_json* result);
  /* Runs a service in every enabled plugin that offers it. `results` becomes an object of their
   * data by plugin name. A plugin that fails is left out, and reported by `status`. */
  bool (*collect)(const wolf_host* host, wolf_str name, const wolf_json* arguments,
                  wolf_json* results);

  /* The privacy filter. The host applies it to all text that it stores or sends, so call it only
   * to see what will remain, or before cutting text short: half a secret is not recognised. */
  bool (*redact)(const wolf_host* host, wolf_str text, const wolf_sink* out);
  uint64_t (*estimate_tokens)(wolf_str text);
  /* Reads TOML, such as an agent's own settings, into a JSON object. */
  bool (*parse_toml)(const wolf_host* host, wolf_str text, wolf_json* into);
  /* Shows one line while a command runs on a terminal. */
  void (*progress)(const wolf_host* host, wolf_str line);

  /* `redact` for text of a WOLF_TEXT_ kind other than prose. */
  bool (*redact_as)(const wolf_host* host, wolf_str text, uint32_t kind, const wolf_sink* out);
  /* Says something to the user alone, at no cost in tokens. In a hook it is shown once a session
   * for each `once` key, or for each text if that is empty, with the next event that can carry it.
   * In a command it goes to standard error. */
  void (*tell_user)(const wolf_host* host, wolf_str text, wolf_str once);

  /* The WOLF_ERROR_ code that goes with `last_error`. */
  uint32_t (*last_error_code)(const wolf_host* host);
  /* Gives a WOLF_ERROR_ code to the failure that the plugin writes to `error`. */
  void (*set_error_code)(const wolf_sink* error, uint32_t code);
};

#endif
