"""Adds up the sessions' accounts."""

import collections
import statistics
from collections.abc import Callable

from accounts import ACCOUNTS, Entry, Score
from transcripts import CACHE_READ, CALL_TOKENS, OUTPUT, Json


def percent(part: float, whole: float) -> float | None:
    return round(100 * part / whole, 2) if whole else None


def share(scores: list[Score], value: Callable[[Entry], float], base: str) -> Json:
    """`base` names the figure of a Score of which it is a share."""
    parts = [sum(map(value, score.entries)) for score in scores]
    wholes = [getattr(score, base) for score in scores]
    each = [100 * part / whole for part, whole in zip(parts, wholes, strict=True) if whole]
    return {
        "aggregate": percent(sum(parts), sum(wholes)),
        "median": round(statistics.median(each), 2) if each else None,
        "sessions_negative": percent(sum(part < 0 for part in parts), len(scores)),
    }


def net_shares(scores: list[Score], base: str) -> Json:
    def net_in(account: str) -> Callable[[Entry], float]:
        return lambda entry: (entry.cost if base == "bill" else entry.tokens)[account]

    return {f"net_{account}": share(scores, net_in(account), base) for account in ACCOUNTS}


def token_shares(scores: list[Score], base: str) -> Json:
    return {
        "avoided": share(scores, lambda entry: entry.avoided, base),
        "injected": share(scores, lambda entry: entry.injected, base),
        **net_shares(scores, base),
    }


def mechanism(entries: list[Entry], bill: float) -> Json:
    figures: Json = {
        "events": len(entries),
        "avoided": round(sum(entry.avoided for entry in entries)),
        "injected": round(sum(entry.injected for entry in entries)),
        "percent_of_bill": {
            account: percent(sum(entry.cost[account] for entry in entries), bill) for account in ACCOUNTS
        },
    }
    if entries[0].trip:
        figures["harm"] = {
            "used": sum(bool(entry.uses) for entry in entries),
            "in_subagents": sum(entry.subagent for entry in entries),
            "used_in_edit_or_read": sum(any(not use.startswith("name_") for use in entry.uses) for entry in entries),
            "by_use": collections.Counter(use for entry in entries for use in entry.uses),
            "median_context": round(statistics.median(entry.size for entry in entries)),
            "median_trip_cost": round(statistics.median(entry.trip for entry in entries)),
            "median_gain_if_unused": round(statistics.median(entry.cost["best"] for entry in entries)),
        }
    return figures


def summary(scores: list[Score]) -> Json:
    entries = [entry for score in scores for entry in score.entries]
    bill = sum(score.bill for score in scores)
    reminded = [entry for entry in entries if entry.reminders]
    obeying = sum(CACHE_READ * entry.size + OUTPUT * 2 * CALL_TOKENS for entry in reminded)
    return {
        "sessions": len(scores),
        "result_tokens": round(sum(score.result_tokens for score in scores)),
        "total_tokens": round(sum(score.total_tokens for score in scores)),
        "bill": round(bill),
        "percent_of_result_tokens": token_shares(scores, "result_tokens"),
        "percent_of_total_tokens": token_shares(scores, "total_tokens"),
        "percent_of_bill": net_shares(scores, "bill"),
        "by_mechanism": {
            name: mechanism([entry for entry in entries if entry.mechanism == name], bill)
            for name in sorted({entry.mechanism for entry in entries})
        },
        "reminders": {
            "count": sum(entry.reminders for entry in reminded),
            "percent_of_bill_if_each_batch_takes_one_request": percent(obeying, bill),
        },
        "percent_of_bill_by_project": {
            project: {
                account: figures["aggregate"]
                for account, figures in net_shares([each for each in scores if each.project == project], "bill").items()
            }
            for project in sorted({score.project for score in scores})
        },
    }
