import { run } from "./openwolf.mjs";

await run({
  // Called for the `events` of plugin.toml.
  onEvent(event, reply, host) {
    const { marker } = host.config;
    for (const file of event.files) {
      if (file.added.includes(marker) && !file.removed.includes(marker)) {
        reply.note(`${file.path} gains a ${marker}. Finish that work now.`);
      }
    }
  },

  // Its `commands` and `services`.
  calls: {
    "@NAME@ marker": (_args, host) => ({ data: { marker: host.config.marker }, text: host.config.marker }),
  },
});
