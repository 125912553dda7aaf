"""Plays transcripts through `openwolf hook claude` in a scratch project.

Files are rebuilt from what was read and written. No command of a transcript is run.
"""

import json
import pathlib
import posixpath
import re
import shutil
import subprocess
import tempfile
from typing import NamedTuple

from transcripts import SHELLS, WRITERS, Item, Json, Session, load, slashed, strings_of

PLAIN_CAT = re.compile(r"(?:cd (\S+) && )?cat ([^\s|;&<>*$-][^\s|;&<>*$]*)")


class Answer(NamedTuple):
    agent: str | None
    item: int  # Its index in that agent's context.
    hook: str
    kind: str  # "note", "cut", "outline", "reread" or "denial".
    text: str


class Played(NamedTuple):
    answers: dict[pathlib.Path, list[Answer]]
    report: Json  # Of `openwolf report --json`.
    failures: int


def put(path: pathlib.Path, text: str, first_line: int | None = None) -> None:
    """Writes the file, or only its lines from `first_line` on."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if first_line:
            lines, new = (path.read_text() if path.exists() else "").split("\n"), text.split("\n")
            lines += [""] * (first_line - 1 - len(lines))
            lines[first_line - 1 : first_line - 1 + len(new)] = new
            text = "\n".join(lines)
        path.write_text(text, errors="replace")
    except (OSError, ValueError):
        pass  # A name that this system cannot hold; the hooks then find no such file.


def file_read(result: Item) -> Json:
    """The `file` of a Read's response, rebuilt from the numbered text where it was not logged."""
    logged: Json = result.response.get("file", {})
    if "content" in logged:
        return logged
    rows = re.findall(r"^ *(\d+)[→\t](.*)$", result.text, re.MULTILINE)
    if not rows:
        return {}
    content = "\n".join(text for _, text in rows)
    return {"content": content, "numLines": len(rows), "startLine": int(rows[0][0]), "totalLines": int(rows[-1][0])}


def file_written(path: pathlib.Path, tool: str, given: Json) -> str:
    after: str = given.get("content", path.read_text() if path.is_file() else given.get("old_string", ""))
    for edit in given.get("edits") or ([given] if tool == "Edit" else []):
        after = after.replace(edit["old_string"], edit["new_string"], -1 if edit.get("replace_all") else 1)
    return after


class Project:
    def __init__(self, top: pathlib.Path, openwolf: str, settings: list[str]) -> None:
        self.top, self.root, self.failures = top, top / "proj", 0
        for name in ("proj", "home", "bin"):
            (top / name).mkdir()
        # Nothing else is on the path, so that no agent can be found.
        for name, program in {"openwolf": openwolf, "git": shutil.which("git"), "sh": shutil.which("sh")}.items():
            (top / "bin" / name).symlink_to(str(program))
        self.environment = {"HOME": str(top / "home"), "LANG": "C.UTF-8", "PATH": str(top / "bin")}
        self.run("git", "init", "-q")
        self.run("openwolf", "init", "--agent", "claude")
        # The next hook comes at once here, and must find what minutes would have let through.
        self.run("openwolf", "config", "set", "--global", "hooks.background", "false")
        for setting in settings:
            self.run("openwolf", "config", "set", *setting.split("=", 1))
        if self.failures:
            raise SystemExit("could not set up a scratch project; check each --set")

    def run(self, *command: str, stdin: str = "") -> str:
        done = subprocess.run(
            command, cwd=self.root, env=self.environment, input=stdin.encode(), capture_output=True, check=False
        )
        self.failures += done.returncode != 0
        return done.stdout.decode(errors="replace")


class Player:
    """Plays one session."""

    def __init__(self, project: Project, session: Session) -> None:
        self.project, self.session = project, session
        self.answers: list[Answer] = []
        folder = re.sub(r"\W", "-", str(project.root))
        self.transcript = project.top / "home/.claude/projects" / folder / session.path.name

    def place(self, recorded: str) -> pathlib.Path:
        """Where a transcript's path lies here; always within the scratch folder."""
        root = slashed(self.session.root)
        path = slashed(posixpath.join(root, slashed(recorded)))
        if (path + "/").startswith(root + "/") and not path[len(root) :].startswith(("/.git/", "/.wolf/")):
            return self.project.root / path[len(root) :].lstrip("/")
        return self.project.top / "outside" / path.lstrip("/")

    def hook(self, name: str, item: Item, **fields: object) -> bool:
        """Fires one hook and notes its answer against the item. True if the call was refused."""
        event: Json = {
            "session_id": self.session.path.stem,
            "transcript_path": str(self.transcript),
            "cwd": str(self.project.root),
            "permission_mode": "acceptEdits",
            "hook_event_name": name,
            **fields,
        }
        if item.context.agent:
            event.update(agent_id=item.context.agent, agent_type="general-purpose")
        printed = self.project.run("openwolf", "hook", "claude", stdin=json.dumps(event))
        answer = json.loads(printed or "{}").get("hookSpecificOutput", {})

        def note(kind: str, text: str) -> None:
            self.answers.append(Answer(item.context.agent, item.index, name, kind, text))

        if answer.get("additionalContext"):
            note("note", answer["additionalContext"])
        if "updatedToolOutput" in answer:
            parts = [answer["updatedToolOutput"].get(key, "") for key in ("stdout", "stderr", "file")]
            note("cut", strings_of(parts).strip())
        if answer.get("permissionDecision") != "deny":
            return False
        reason = answer["permissionDecisionReason"]
        note(
            "outline" if "here is its outline" in reason else "reread" if "is unchanged since" in reason else "denial",
            reason,
        )
        return True

    def local_command(self, result: Item) -> str:
        """With this project's root. The file of a plain `cat` is put in place."""
        command: str = result.call.input["command"]
        plain = PLAIN_CAT.fullmatch(command.strip().replace('"', ""))
        if plain and not result.failed and "persisted-output" not in result.text[:40]:
            path = posixpath.join(slashed(result.cwd), slashed(plain[1] or "."), slashed(plain[2]))
            put(self.place(path), result.text + "\n")
        for root in (self.session.root, self.session.root.replace("\\", "/"), slashed(self.session.root)):
            command = command.replace(root, str(self.project.root))
        return command

    def call(self, result: Item) -> None:
        tool, given, response = result.call.tool, dict(result.call.input), dict(result.response)
        cwd, path, after = self.place(result.cwd), self.place(given.get("file_path", "")), None
        if tool in SHELLS and isinstance(given.get("command"), str):
            given["command"] = self.local_command(result)
            response = response or {"stdout": result.text, "stderr": "", "interrupted": False, "isImage": False}
        elif tool == "Read" and not result.failed and (file := file_read(result)):
            given["file_path"] = str(path)
            put(path, file["content"], file["startLine"] if given.get("offset") or given.get("limit") else None)
            response = {"type": "text", "file": {**file, "filePath": str(path)}}
        elif tool in WRITERS and not result.failed:
            given["file_path"] = response["filePath"] = str(path)
            if response.get("originalFile"):
                put(path, response["originalFile"])
            after = file_written(path, tool, given)
        else:
            return
        if not cwd.exists():
            put(cwd / ".keep", "")
        fields = {"tool_name": tool, "tool_input": given, "tool_use_id": result.call.id, "cwd": str(cwd)}
        if self.hook("PreToolUse", result, **fields):
            return
        if after is not None:
            put(path, after)
        if result.failed:
            self.hook("PostToolUseFailure", result, **fields, error=result.text, is_interrupt=False)
        else:
            self.hook("PostToolUse", result, **fields, tool_response=response)

    def end_turn(self, line: int, item: Item) -> None:
        put(self.transcript, "\n".join(self.session.lines[:line]) + "\n")
        before = self.session.contexts[None].items[: item.index + 1]
        said = next((each.text for each in reversed(before) if each.kind == "text"), "")
        self.hook("Stop", item, stop_hook_active=False, last_assistant_message=said)

    def play(self) -> list[Answer]:
        main = self.session.contexts[None]
        put(self.transcript, "")
        self.hook("SessionStart", main.items[0], source="startup")
        for line, item in self.session.events:
            if item.kind == "result":
                self.call(item)
            elif item.kind == "subagent":
                self.hook("SubagentStart", item)
            elif item.kind == "compact":
                self.hook("PreCompact", item, trigger="auto")
                self.hook("SessionStart", item, source="compact")
            else:
                if item.at:
                    self.end_turn(line, item)
                self.hook("UserPromptSubmit", item, prompt=item.text)
        self.end_turn(len(self.session.lines), main.items[-1])
        self.hook("SessionEnd", main.items[-1], reason="other")
        return self.answers


def play_folder(paths: list[pathlib.Path], openwolf: str, settings: list[str]) -> Played:
    """Plays the sessions in one project and in this order, so that digests and recall build up."""
    with tempfile.TemporaryDirectory(prefix="replay") as top:
        project = Project(pathlib.Path(top), openwolf, settings)
        answers = {path: Player(project, load(path)).play() for path in paths}
        return Played(answers, json.loads(project.run("openwolf", "report", "--json")), project.failures)
