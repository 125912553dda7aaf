"""Reads Claude Code's transcripts, and prices their requests in uncached input tokens."""

from __future__ import annotations

import collections
import json
import pathlib
import posixpath
import re
import statistics
from dataclasses import dataclass, field
from typing import Any

# The weights of core/contracts/bill.hpp.
CACHE_READ, WRITE_5M, WRITE_1H, OUTPUT = 0.1, 1.25, 2.0, 5.0
CALL_TOKENS = 80  # Of a follow-up tool call.
DEFAULT_RATIO = 3.7  # Characters per token, where the usage fields do not tell.
SHELLS = ("Bash", "PowerShell")
WRITERS = ("Edit", "MultiEdit", "Write")
NOT_TYPED = ("<local-command", "<task-notification", "<bash-", "[Request interrupted")

Json = dict[str, Any]


def text_of(content: object) -> str:
    if isinstance(content, list):
        return "\n".join(block.get("text", "") for block in content if isinstance(block, dict))
    return content if isinstance(content, str) else ""


def strings_of(value: object) -> str:
    if isinstance(value, dict | list):
        return "\n".join(map(strings_of, value.values() if isinstance(value, dict) else value))
    return str(value)


def slashed(path: object) -> str:
    """In POSIX form, with /c/ for a drive letter."""
    text = re.sub(r"^/?([A-Za-z]):?/", lambda m: f"/{m[1].lower()}/", str(path).replace("\\", "/"))
    return posixpath.normpath(text)


@dataclass(eq=False)
class Call:
    id: str = ""
    tool: str = ""
    input: Json = field(default_factory=dict)
    result: Item | None = None

    @property
    def file(self) -> str:
        return slashed(self.input.get("file_path", ""))


@dataclass(eq=False)
class Item:
    """One thing in a context: a prompt, some text, a call, a result and so on."""

    kind: str
    text: str
    at: int  # The first request that carries it.
    context: Context
    index: int
    call: Call = field(default_factory=Call)  # Of a call or a result. The rest is a result's.
    failed: bool = False
    response: Json = field(default_factory=dict)
    cwd: str = ""


@dataclass(eq=False)
class Request:
    epoch: int  # Goes up whenever the context is compacted, cleared or rewound.
    fresh: int = 0
    read: int = 0
    write: int = 0
    price: float = WRITE_5M  # Of a token that is written to the cache.
    time: str = ""
    model: str = ""
    output: float = 0
    chars: int = 0  # Of the reply.
    calls: list[Item] = field(default_factory=list)
    ratio: float = DEFAULT_RATIO
    cost: float = 0
    carry: float = 0  # What a token that first comes with it costs, in all requests.

    @property
    def size(self) -> int:
        return self.fresh + self.read + self.write


@dataclass(eq=False)
class Context:
    """The main conversation, whose agent is None, or a subagent's."""

    agent: str | None
    requests: list[Request] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    by_id: dict[str | None, Request] = field(default_factory=dict)
    calls: dict[str, Call] = field(default_factory=dict)
    epoch: int = 0

    def add(self, kind: str, text: str) -> Item:
        self.items.append(Item(kind, text, len(self.requests), self, len(self.items)))
        return self.items[-1]

    def add_request(self, message: Json, time: str) -> Request:
        usage = message.get("usage") or {}
        for_an_hour = (usage.get("cache_creation") or {}).get("ephemeral_1h_input_tokens")
        request = Request(
            epoch=self.epoch,
            fresh=usage.get("input_tokens") or 0,
            read=usage.get("cache_read_input_tokens") or 0,
            write=usage.get("cache_creation_input_tokens") or 0,
            price=WRITE_1H if for_an_hour else WRITE_5M,
            time=time,
            model=message.get("model", ""),
        )
        if self.requests and request.size < 0.7 * self.requests[-1].size:
            request.epoch = self.epoch = self.epoch + 1
        self.requests.append(request)
        self.by_id[message.get("id")] = request
        return request

    def add_reply(self, message: Json, time: str) -> None:
        """Each block of a reply is a line of its own, which repeats the usage."""
        if message.get("model") == "<synthetic>":
            return
        request = self.by_id.get(message.get("id")) or self.add_request(message, time)
        request.output = max(request.output, (message.get("usage") or {}).get("output_tokens") or 0)
        for block in message.get("content") or []:
            if block["type"] == "tool_use" and block["id"] not in self.calls:
                item = self.add("call", strings_of(block["input"]))
                item.call = self.calls[block["id"]] = Call(block["id"], block["name"], block["input"])
                request.calls.append(item)
            elif block["type"] in ("text", "thinking"):
                item = self.add(block["type"], block.get(block["type"]) or "")
            else:
                continue
            request.chars += len(item.text)

    def price(self, ratios: dict[str, float]) -> None:
        for number, each in enumerate(self.requests):
            each.ratio = ratios.get(each.model, DEFAULT_RATIO)
            # Older versions log the count before the reply has ended.
            each.output = max(each.output, each.chars / each.ratio)
            each.cost = each.fresh + CACHE_READ * each.read + each.price * each.write + OUTPUT * each.output
            each.carry = each.price + sum(
                CACHE_READ if later.read >= 0.9 * each.size else later.price
                for later in self.requests[number + 1 :]
                if later.epoch == each.epoch
            )

    def request(self, at: int) -> Request:
        """Past the end stands a request that carries nothing."""
        if at < len(self.requests):
            return self.requests[at]
        return Request(epoch=-1, ratio=self.requests[-1].ratio if self.requests else DEFAULT_RATIO)

    def tokens_of(self, item: Item) -> float:
        return len(item.text) / self.request(item.at).ratio


@dataclass(eq=False)
class Session:
    path: pathlib.Path
    lines: list[str]
    contexts: dict[str | None, Context] = field(default_factory=lambda: {None: Context(None)})
    events: list[tuple[int, Item]] = field(default_factory=list)  # Where hooks fire, by line.
    root: str = ""
    start: str = ""

    def add_user_record(self, number: int, record: Json, context: Context, cwd: str) -> None:
        content = record["message"]["content"]
        blocks = content if isinstance(content, list) else []
        results = [block for block in blocks if block.get("type") == "tool_result"]
        for block in results:
            call = context.calls.get(block["tool_use_id"])
            if call and not call.result:
                item = call.result = context.add("result", text_of(block.get("content")))
                item.call, item.failed, item.cwd = call, bool(block.get("is_error")), cwd
                if isinstance(record.get("toolUseResult"), dict):
                    item.response = record["toolUseResult"]
                self.events.append((number, item))
        if not results:
            text = text_of(content)
            if context.agent or record.get("isMeta") or record.get("isCompactSummary") or text.startswith(NOT_TYPED):
                context.add("meta", text)
            else:
                self.events.append((number, context.add("prompt", text)))


def load(path: pathlib.Path) -> Session:
    session = Session(path, path.read_text(errors="replace").split("\n"))
    seen = set()
    for number, line in enumerate(session.lines):
        try:
            outer = record = json.loads(line)
        except ValueError:
            continue
        agent = outer.get("agentId") if outer.get("isSidechain") else None
        if outer.get("type") == "progress" and outer["data"].get("type") == "agent_progress":
            record, agent = outer["data"].get("message") or {}, outer["data"].get("agentId")
        if record.get("uuid") and record["uuid"] in seen:
            continue
        seen.add(record.get("uuid"))
        if outer.get("cwd") and not session.root:
            session.root, session.start = outer["cwd"], outer.get("timestamp", "")
        if agent not in session.contexts:
            session.contexts[agent] = Context(agent)
            session.events.append((number, session.contexts[agent].add("subagent", "")))
        context, kind = session.contexts[agent], record.get("type")
        if kind == "assistant":
            context.add_reply(record["message"], outer.get("timestamp", ""))
        elif kind == "attachment":
            context.add("attachment", strings_of(record["attachment"]))
        elif record.get("subtype") == "compact_boundary":
            context.epoch += 1
            session.events.append((number, context.add("compact", "")))
        elif kind == "user":
            session.add_user_record(number, record, context, outer.get("cwd") or session.root)
    return session


def fit_ratios(contexts: list[Context]) -> dict[str, float]:
    """Characters per token of each model, from steps in which large results made the context grow."""
    samples = collections.defaultdict(list)
    for context in contexts:
        for before, after in zip(context.requests, context.requests[1:], strict=False):
            chars = sum(len(item.call.result.text) for item in before.calls if item.call.result)
            grown = after.size - before.size - max(before.output, before.chars / DEFAULT_RATIO)
            if chars > 8000 and before.epoch == after.epoch and grown > 0:
                samples[before.model].append(chars / grown)
    return {model: statistics.median(values) for model, values in samples.items() if len(values) >= 5}


def contexts_of(sessions: list[Session]) -> list[Context]:
    return [context for session in sessions for context in session.contexts.values()]


def load_all(folder: pathlib.Path) -> tuple[list[Session], dict[str, float]]:
    """The priced sessions under a folder, the oldest first, and each model's characters per token."""
    sessions = [
        session
        for session in map(load, sorted(folder.rglob("*.jsonl")))
        if session.root and any(request.size for request in session.contexts[None].requests)
    ]
    if not sessions:
        raise SystemExit(f"no Claude Code transcripts with usage under {folder}")
    ratios = fit_ratios(contexts_of(sessions))
    for context in contexts_of(sessions):
        context.price(ratios)
    return sorted(sessions, key=lambda session: session.start), ratios
