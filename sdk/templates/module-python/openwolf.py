"""The script's side of openwolf's protocol, for Python 3.9 or later. Keep this file beside your module.

"Modules as scripts" in openwolf's SDK reference explains each field and method.
"""

from __future__ import annotations

import json
import os
import sys

# Python starts anew for each event, and importing `typing` or `dataclasses` would slow every one.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Literal

    TextKind = Literal["prose", "output", "code"]
    ErrorCode = Literal["other", "not_implemented", "not_offered", "no_project", "busy", "not_found"]

# Standard output is the host's. From here on `print`, and any child process, writes to standard error.
_to_host = os.fdopen(os.dup(1), "wb")
os.dup2(2, 1)
sys.stdout = sys.stderr


class Error(Exception):
    """A failure that the user can act on: name the file, the cause and the fix."""

    def __init__(self, message: str, code: ErrorCode = "other") -> None:
        super().__init__(message)
        self.code = code


class _Fields:
    def __init__(self, fields: dict[str, Any]) -> None:
        self.__dict__.update(fields)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.__dict__})"


class File(_Fields):
    path: str  # Relative to the project root, which is not the working folder.
    previous_path: str
    change: Literal["none", "create", "modify", "remove"]
    first_line: int
    last_line: int
    added: str
    removed: str


class Abilities(_Fields):
    note: bool
    deny: bool
    replace: bool
    withhold: bool
    tell_user: bool


class Event(_Fields):
    kind: str
    agent: str
    session: str
    actor: str
    call_id: str
    cwd: str
    transcript: str
    source: Literal["startup", "resume", "clear", "compact"]
    text: str
    command: str
    output: str
    failed: bool
    truncated: bool
    framing_tokens: int
    framing_per_line: int
    result_bytes: int
    result_lines: int
    note_limit: int

    def __init__(self, fields: dict[str, Any]) -> None:
        super().__init__(fields)
        self.can = Abilities(fields["can"])
        self.files = [File(file) for file in fields["files"]]


class Record(_Fields):
    position: int
    time: int
    topic: str
    actor: str
    key: str
    data: Any


class Reply:
    def __init__(self) -> None:
        self.replies: list[dict[str, Any]] = []

    def note(self, text: str, *, priority: int = 50, once: str = "", text_kind: TextKind = "prose") -> None:
        """Text for the model. With a `once` key, it is sent once while the context lasts."""
        self.replies.append({"note": text, "priority": priority, "once": once, "text_kind": text_kind})

    def deny(self, reason: str, *, text_kind: TextKind = "prose") -> None:
        """Stops the call."""
        self.replies.append({"deny": reason, "text_kind": text_kind})

    def withhold(self, path: str, notice: str, tokens: int = 0, *, text_kind: TextKind = "prose") -> None:
        """Stops a read of that many tokens, and gives the notice in place of the file."""
        self.replies.append({"withhold": path, "notice": notice, "tokens": tokens, "text_kind": text_kind})

    def replace(self, output: str, *, text_kind: TextKind = "output") -> None:
        """Gives the model this in place of the call's result."""
        self.replies.append({"replace": output, "text_kind": text_kind})


class Result:
    """`data` is printed by --json and handed to other plugins; `text` is printed otherwise."""

    def __init__(
        self, data: object = None, text: str = "", *, failed: bool = False, text_kind: TextKind = "prose"
    ) -> None:
        self.data = data
        self.text = text
        self.failed = failed
        self.text_kind = text_kind


class Host:
    """The module's settings, and what it can ask of openwolf. A failure raises Error."""

    def __init__(self, request: dict[str, Any]) -> None:
        self.project_root: str = request["project_root"]  # Empty outside a project.
        self.cwd: str = request["cwd"]  # Where openwolf was started, for a command's relative paths.
        self.config: dict[str, Any] = request["config"]
        self.shared_config: dict[str, Any] = request["shared_config"]

    def invoke(self, name: str, arguments: dict[str, Any] | None = None) -> Any:  # noqa: ANN401
        """The data of any plugin's command or service."""
        return _ask("invoke", name=name, arguments=arguments)["answer"]

    def read_note(self, name: str) -> str | None:
        """A file of .wolf/, without its private text and secrets. None if it is missing."""
        text: str | None = _ask("read_note", name=name)["answer"]
        return text

    def redact(self, text: str, text_kind: TextKind = "prose") -> str:
        """For text that you store or send yourself."""
        return str(_ask("redact", text=text, text_kind=text_kind)["answer"])

    def tell_user(self, text: str, once: str = "") -> None:
        """For the user alone, once a session."""
        _ask("tell_user", text=text, once=once)

    def append_record(self, topic: str, key: str = "", data: object = None) -> None:
        """Keeps something in the session's log, for a later event."""
        _ask("append_record", topic=topic, key=key, data=data)

    def find_records(self, topic: str, key: str = "", scope: Literal["session", "context"] = "session") -> list[Record]:
        """Oldest first. An empty key matches all."""
        return [Record(each) for each in _ask("find_records", topic=topic, key=key, scope=scope)["answer"]]


def _send(message: dict[str, Any]) -> None:
    _to_host.write(b"\n" + json.dumps(message, allow_nan=False).encode() + b"\n")
    _to_host.flush()


def _receive() -> dict[str, Any]:
    message: dict[str, Any] = json.loads(sys.stdin.buffer.readline())
    return message


def _ask(what: str, **fields: object) -> dict[str, Any]:
    _send({"ask": what, **fields})
    response = _receive()
    if "error" in response:
        raise Error(response["error"], response["code"])
    return response


def _described(error: Exception) -> str:
    import traceback

    traceback.print_exception(type(error), error, error.__traceback__)
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {error} ({os.path.basename(place.filename)}:{place.lineno})"


def run(
    on_event: Callable[[Event, Reply, Host], None] | None = None,
    calls: dict[str, Callable[[dict[str, Any], Host], Result]] | None = None,
) -> None:
    """Answers the host's one request. `calls` has the commands and services of plugin.toml, by name."""
    if sys.stdin.isatty():
        sys.exit("openwolf starts this module. To try it: openwolf plugins check FOLDER")
    request = _receive()
    try:
        if on_event and "event" in request:
            reply = Reply()
            on_event(Event(request["event"]), reply, Host(request))
            _send({"answer": reply.replies})
        elif calls and request.get("call") in calls:
            result = calls[request["call"]](request["arguments"], Host(request))
            if not isinstance(result, Result):
                raise Error(f"the function for '{request['call']}' must return an openwolf.Result")
            _send({"answer": vars(result)})
        else:
            name = request.get("call") or request["event"]["kind"]
            raise Error(f"the manifest lists '{name}', but the script does not run it", "not_implemented")
    except Error as error:
        _send({"error": str(error), "code": error.code})
    except Exception as error:
        _send({"error": _described(error)})
