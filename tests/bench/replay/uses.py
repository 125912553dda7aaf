"""What the recorded model did with text that openwolf would have removed."""

import collections
import posixpath
import re
from typing import NamedTuple

from transcripts import SHELLS, WRITERS, Item, strings_of

HORIZON = 20  # The requests within which a use counts.
# A file's name, or an identifier of several words.
NAME = re.compile(r"\b[\w-]{3,}(?:\.[\w-]+)*\.[a-z]{1,4}\b|\b(?=\w{8})[A-Za-z_]\w*?(?:[a-z][A-Z]|[A-Za-z]_[A-Za-z])\w*")
SED_RANGE = re.compile(r"sed -n ['\"]?(\d+),(\d+)p['\"]? +['\"]?([^\s'\";|&]+)")

Uses = dict[str, set[int]]  # For each kind of use, indexes of the result's lines.


class Match(NamedTuple):
    """A numbered line of a search's result."""

    file: str | None
    number: int
    line: int  # Its index in the result.
    is_kept: bool


def ranges_read(item: Item) -> list[tuple[str, int, int]]:
    """The file's name, the first and the last line of each ranged read in a call."""
    call = item.call
    if call.tool == "Read" and str(call.input.get("offset")).isdigit() and str(call.input.get("limit", 0)).isdigit():
        first = int(call.input["offset"])
        return [(posixpath.basename(call.file), first, first + int(call.input.get("limit") or 2000))]
    found = SED_RANGE.findall(item.text) if call.tool in SHELLS else []
    return [(posixpath.basename(name), int(first), int(last)) for first, last, name in found]


def matches_in(lines: list[str], kept: str) -> list[Match]:
    tight = re.sub(r":\s+", ":", kept)
    return [
        Match(found[1], int(found[2]), index, f"{found[2]}:{found[3].strip()[:15]}" in tight)
        for index, line in enumerate(lines)
        if (found := re.match(r"(?:([^:\s]+):)?(\d+):(.*)", line))
    ]


def is_demanded(result: Item, earlier: list[Item]) -> bool:
    """The copy is still in context, but Claude Code can insist on a fresh Read before a write."""
    same = (item for item in reversed(earlier) if item.kind == "result" and item.call.file == result.call.file)
    last = next(same, None)
    return bool(last and last.failed and re.search("modified since read|not been read yet", last.text))


def uses_of(result: Item, kind: str, kept: str) -> Uses:
    """The uses of text that `kept` leaves out, and that nothing else in the context showed."""
    context, lines = result.context, result.text.split("\n")
    epoch = context.request(result.at).epoch
    earlier = [item for item in context.items[: result.index] if context.request(item.at).epoch == epoch]
    if kind == "reread":
        return {"needed_for_write": set(range(len(lines)))} if is_demanded(result, earlier) else {}
    if "<persisted-output>" in result.text[:40]:  # The model saw only Claude Code's own preview.
        return {}

    def first_with(text: str) -> int:
        return min(index for index, line in enumerate(lines) if text in line)

    uses: Uses = collections.defaultdict(set)
    known = "\n".join([kept] + [item.text for item in earlier])
    names = {name for name in set(NAME.findall(result.text)) if name not in known}
    matches = matches_in(lines, kept) if kind == "cut" else []
    asked = strings_of(result.call.input)
    for item in context.items[result.index + 1 :]:
        # Thinking is neither a use nor a source.
        if item.at > result.at + HORIZON or context.request(item.at - 1).epoch != epoch or item.kind == "thinking":
            continue
        if item.kind not in ("call", "text"):
            known += item.text
            names = {name for name in names if name not in item.text}
            continue
        tool = item.call.tool
        for line in map(str.strip, item.call.input.get("old_string", "").split("\n") if tool == "Edit" else []):
            if len(line) >= 20 and line in result.text and line not in known:
                uses["edit"].add(first_with(line))
        for name, first, last in ranges_read(item) if item.at <= result.at + 3 else []:
            hits = [hit for hit in matches if first <= hit.number <= last and name in (hit.file or asked)]
            if hits and not any(hit.is_kept for hit in hits):
                uses["line"] |= {hit.line for hit in hits}
        for name in names.intersection(NAME.findall(item.text)):
            is_opened = tool in ("Read", *WRITERS) and item.call.file.endswith("/" + name)
            uses["path" if is_opened else "name_in_call" if tool else "name_in_prose"].add(first_with(name))
    return uses
