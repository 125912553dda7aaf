from __future__ import annotations

from openwolf import Event, Host, Reply, Result, run


def on_event(event: Event, reply: Reply, host: Host) -> None:
    """Called for the `events` of plugin.toml."""
    marker = host.config["marker"]
    for file in event.files:
        if marker in file.added and marker not in file.removed:
            reply.note(f"{file.path} gains a {marker}. Finish that work now.")


def show_marker(arguments: dict[str, object], host: Host) -> Result:
    return Result({"marker": host.config["marker"]}, host.config["marker"])


if __name__ == "__main__":
    run(on_event, calls={"@NAME@ marker": show_marker})
