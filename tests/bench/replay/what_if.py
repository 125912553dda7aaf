#!/usr/bin/env python3
"""What a smaller context would have saved on recorded conversations, in percent of their bill.

The model's steps stay the recorded ones, so this says nothing about the quality of its work.
"""

import argparse
import datetime
import functools
import pathlib
from collections.abc import Callable

from transcripts import (
    CACHE_READ,
    CALL_TOKENS,
    OUTPUT,
    WRITE_1H,
    WRITERS,
    Context,
    Item,
    Request,
    contexts_of,
    load_all,
)

STUB_TOKENS, SUMMARY_TOKENS, KEPT_REQUESTS = 25, 5000, 10
NEVER_TRIMMED = ("Agent", "Task", "AskUserQuestion", "ExitPlanMode", "Skill")


def missed_cache(request: Request) -> bool:
    return request.read < 0.5 * request.size and request.write > 0.4 * request.size


def price_of_old_token(request: Request) -> float:
    return request.price if missed_cache(request) else CACHE_READ


def with_limit(context: Context, limit: int, kept: int, recovery_requests: int) -> float:
    """The agent compacts at `limit`, goes on with `kept` tokens, and needs some requests to find its feet."""
    cost, cut, epoch = 0.0, 0, 0
    for request in context.requests:
        if request.epoch != epoch:
            cut, epoch = 0, request.epoch
        price, base = price_of_old_token(request), context.requests[0].size
        if request.size - cut > limit:
            cost += price * (request.size - cut) + OUTPUT * (SUMMARY_TOKENS + request.output)
            cost += CACHE_READ * base + request.price * kept
            cost += recovery_requests * (CACHE_READ * (base + kept) + OUTPUT * 100)
            cut = request.size - base - kept
        else:
            cost += request.cost - min(cut, request.size) * price
    return cost


def seconds_of(request: Request) -> float:
    return datetime.datetime.fromisoformat(request.time).timestamp() if request.time else 0


def has_expired(before: Request, request: Request) -> bool:
    lifetime = 3600 if before.price == WRITE_1H else 300
    return before.model != request.model or seconds_of(request) - seconds_of(before) > lifetime


def can_be_trimmed(item: Item) -> bool:
    is_result = item.kind == "result" and item.call.tool not in NEVER_TRIMMED
    return (is_result or (item.kind == "call" and item.call.tool in WRITERS)) and item.context.tokens_of(item) > 100


def sources_of(edit: Item) -> list[Item]:
    """The earlier results and calls that hold the longest line which the edit replaces."""
    line = max(map(str.strip, edit.call.input.get("old_string", "").split("\n")), key=len)
    earlier = edit.context.items[: edit.index] if len(line) >= 12 else []
    return [item for item in earlier if item.kind in ("result", "call") and line in item.text]


def with_trim(context: Context, refetched_share: float) -> float:
    """Old results and write inputs become stubs when the cache has expired. An edit of trimmed text fetches it."""
    items = list(filter(can_be_trimmed, context.items))
    cost, gone, epoch, start = 0.0, 0.0, 0, 0
    trimmed: set[Item] = set()
    restored: set[Item] = set()
    for number, request in enumerate(context.requests):
        if request.epoch != epoch:
            epoch, start, gone = request.epoch, number, 0
        old = [item for item in items if start < item.at <= number - KEPT_REQUESTS and item not in trimmed]
        freed, back = sum(context.tokens_of(item) - STUB_TOKENS for item in old), 0.0
        trims = number > start and freed > 2000 and has_expired(context.requests[number - 1], request)
        if trims:
            trimmed.update(old)
            gone, back = gone + freed, freed * refetched_share
        less = min(gone, 0.9 * request.size)
        if trims and not missed_cache(request):
            cost += OUTPUT * request.output + request.price * (request.size - less)
        else:
            cost += request.cost - less * price_of_old_token(request)
        for edit in (item for item in request.calls if item.call.tool == "Edit"):
            sources = sources_of(edit)
            if sources and all(item in trimmed and item not in restored for item in sources):
                restored.add(sources[-1])
                back += context.tokens_of(sources[-1]) + CALL_TOKENS
        if back:
            cost += CACHE_READ * (request.size - less) + OUTPUT * CALL_TOKENS + back * request.price
            gone -= back
    return cost


POLICIES: dict[str, Callable[[Context], float]] = {
    "limit 200k, going on with 30k and 5 requests": lambda context: with_limit(context, 200_000, 30_000, 5),
    "limit 200k, going on with 60k and 20 requests": lambda context: with_limit(context, 200_000, 60_000, 20),
    "trim, refetching what was edited": functools.partial(with_trim, refetched_share=0),
    "trim, refetching a further quarter": functools.partial(with_trim, refetched_share=0.25),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", metavar="DIR", type=pathlib.Path)
    contexts = contexts_of(load_all(parser.parse_args().folder)[0])
    bill = sum(request.cost for context in contexts for request in context.requests)
    for name, policy in POLICIES.items():
        print(f"{100 * (1 - sum(map(policy, contexts)) / bill):5.1f}  {name}")


if __name__ == "__main__":
    main()
