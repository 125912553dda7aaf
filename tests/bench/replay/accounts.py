"""Prices openwolf's answers in one session.

The model's next steps are the recorded ones, so there are three accounts:
  best   nothing that was withheld is ever asked for again
  shown  one more request, and the needed lines, wherever the recorded model used what was removed
  worst  every outline, cut and withheld re-read is fetched again whole
"""

import re
from dataclasses import dataclass, field

from player import Answer
from transcripts import CACHE_READ, CALL_TOKENS, OUTPUT, Item, Request, Session
from uses import uses_of

ACCOUNTS = ("best", "shown", "worst")
NOTE_FRAME = 78  # The characters that Claude Code puts around a note,
REFUSAL_FRAME = 28  # and before a refusal.
STANDING_TOKENS = 210  # The instruction block and the MCP server, in each context.
MARGIN = 25  # The lines fetched on each side of a used line of a file.
NOTE_KINDS = {"SessionStart": "digest", "SubagentStart": "digest", "PreToolUse": "hint", "UserPromptSubmit": "recall"}
REMINDER = re.compile(r"^.*(?:If that fixed a|is older than this session|session has no summary).*", re.MULTILINE)


@dataclass
class Entry:
    mechanism: str
    avoided: float
    injected: float
    size: int  # Of the first request that carries it.
    tokens: dict[str, float]  # The net, by account.
    cost: dict[str, float]
    uses: list[str] = field(default_factory=list)
    trip: float = 0  # The cost of asking again; 0 for a note.
    subagent: bool = False
    reminders: int = 0


@dataclass
class Score:
    project: str
    session: str
    entries: list[Entry]
    result_tokens: float
    total_tokens: float
    bill: float


def entry_for(mechanism: str, request: Request, avoided: float, injected: float) -> Entry:
    net = avoided - injected
    tokens, cost = dict.fromkeys(ACCOUNTS, net), dict.fromkeys(ACCOUNTS, net * request.carry)
    return Entry(mechanism, avoided, injected, request.size, tokens, cost)


def note_entries(answer: Answer, request: Request) -> list[Entry]:
    """A prompt's note can hold both reminders and recall."""
    reminders = REMINDER.findall(answer.text) if answer.hook == "UserPromptSubmit" else []
    chars = len(answer.text) + NOTE_FRAME
    are_alone = bool(reminders) and not REMINDER.sub("", answer.text).strip()
    of_reminders = chars if are_alone else sum(map(len, reminders))
    entries = []
    if reminders:
        entries.append(entry_for("reminder", request, 0, of_reminders / request.ratio))
        entries[-1].reminders = len(reminders)
    if not are_alone:
        mechanism = NOTE_KINDS.get(answer.hook, "other_note")
        entries.append(entry_for(mechanism, request, 0, (chars - of_reminders) / request.ratio))
    return entries


def removal_entry(answer: Answer, item: Item, trips: set[tuple[str, str | None, int]]) -> Entry:
    """`trips` holds the extra requests so far, since follow-ups to parallel calls share one."""
    request, is_cut = item.context.request(item.at), answer.kind == "cut"
    injected = len(answer.text) + (0 if is_cut else REFUSAL_FRAME)
    entry = entry_for(answer.kind, request, len(item.text) / request.ratio, injected / request.ratio)
    uses, lines, margin = uses_of(item, answer.kind, answer.text), item.text.split("\n"), 2 if is_cut else MARGIN
    entry.uses, entry.subagent = sorted(uses), bool(answer.agent)
    entry.trip = CACHE_READ * request.size + OUTPUT * CALL_TOKENS
    fetched = {"worst": len(item.text)}
    if uses:
        used = set().union(*uses.values())
        needed = {line for at in used for line in range(max(0, at - margin), min(len(lines), at + margin + 1))}
        fetched["shown"] = sum(len(lines[line]) + 1 for line in needed)
    for account, chars in fetched.items():
        tokens = chars / request.ratio + CALL_TOKENS
        entry.tokens[account] -= tokens
        entry.cost[account] -= tokens * request.carry
        if (account, answer.agent, item.at) not in trips:
            trips.add((account, answer.agent, item.at))
            entry.cost[account] -= entry.trip
    return entry


def score(session: Session, answers: list[Answer]) -> Score:
    contexts = session.contexts.values()
    entries, total_tokens = [], 0
    for context in contexts:
        for epoch, first in {request.epoch: request for request in reversed(context.requests)}.items():
            entries.append(entry_for("standing", first, 0, STANDING_TOKENS))
            total_tokens += max(request.size for request in context.requests if request.epoch == epoch)
    trips: set[tuple[str, str | None, int]] = set()
    for answer in answers:
        item = session.contexts[answer.agent].items[answer.item]
        if answer.kind == "note":
            entries += note_entries(answer, item.context.request(item.at))
        else:
            entries.append(removal_entry(answer, item, trips))
    return Score(
        project=session.path.parent.name,
        session=session.path.name,
        entries=entries,
        result_tokens=sum(each.tokens_of(item) for each in contexts for item in each.items if item.kind == "result"),
        total_tokens=total_tokens,
        bill=sum(request.cost for context in contexts for request in context.requests),
    )
