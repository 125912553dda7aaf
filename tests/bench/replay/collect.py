#!/usr/bin/env python3
"""Copies Claude Code transcripts out of a repository's branch entire/checkpoints/v1.

It takes the newest 40 conversations with 20 tool calls or more, each at its longest checkpoint, and no forks.
"""

import argparse
import json
import pathlib
import subprocess
from typing import NamedTuple

BRANCH = "entire/checkpoints/v1"
MOST, LEAST_CALLS = 40, 20


class Checkpoint(NamedTuple):
    session: str
    size: int
    created: str
    blob: str


def git(repository: str, *arguments: str) -> bytes:
    """Empty for an object that a partial clone lacks."""
    return subprocess.run(["git", "-C", repository, *arguments], capture_output=True, check=False).stdout


def call_ids(transcript: bytes) -> set[str]:
    ids = set()
    for line in transcript.splitlines():
        try:
            record = json.loads(line) if b'"tool_use"' in line else {}
            if record.get("type") == "assistant":
                ids |= {block["id"] for block in record["message"]["content"] if block["type"] == "tool_use"}
        except (ValueError, KeyError, TypeError):
            continue
    return ids


def longest_checkpoints(repository: str) -> list[Checkpoint]:
    rows = git(repository, "ls-tree", "-r", "-l", BRANCH).decode().splitlines()
    if not rows:
        raise SystemExit(f"{repository} has no branch {BRANCH}; clone it with --branch {BRANCH}")
    tree = {row.split("\t")[1]: row.split()[2:4] for row in rows}
    longest: dict[str, Checkpoint] = {}
    for path, (blob, size) in tree.items():
        metadata = tree.get(path.replace("full.jsonl", "metadata.json"))
        if not (path.endswith("/full.jsonl") and size.isdigit() and metadata):
            continue
        try:
            about = json.loads(git(repository, "cat-file", "blob", metadata[0]))
        except ValueError:
            continue
        session = str(about.get("session_id"))
        is_longer = int(size) > (longest[session].size if session in longest else 0)
        if about.get("agent") in ("Claude Code", None) and is_longer:
            longest[session] = Checkpoint(session, int(size), about.get("created_at", ""), blob)
    return list(longest.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", metavar="GIT_DIR")
    parser.add_argument("out", metavar="OUT_DIR", type=pathlib.Path)
    options = parser.parse_args()
    checkpoints = sorted(longest_checkpoints(options.repository), key=lambda each: each.created, reverse=True)
    options.out.mkdir(parents=True, exist_ok=True)
    seen: set[str] = set()
    taken = 0
    for checkpoint in checkpoints:
        transcript = git(options.repository, "cat-file", "blob", checkpoint.blob)
        ids = call_ids(transcript)
        if len(ids) >= LEAST_CALLS and not ids & seen:
            (options.out / f"{pathlib.Path(checkpoint.session).name}.jsonl").write_bytes(transcript)
            seen, taken = seen | ids, taken + 1
            if taken == MOST:
                break
    print(f"{options.out.name}: {taken} transcripts")


if __name__ == "__main__":
    main()
