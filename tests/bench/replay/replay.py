#!/usr/bin/env python3
"""Replays Claude Code transcripts through openwolf's hooks, and prints what they would have cost as JSON.

Each folder of *.jsonl under DIR is one scratch project. docs/testing.md explains the figures.
"""

import argparse
import collections
import concurrent.futures
import dataclasses
import functools
import json
import pathlib

from accounts import score
from player import Played, play_folder
from summary import percent, summary
from transcripts import Json, load_all


def own_figures(played: dict[pathlib.Path, Played], net_shown: float) -> Json:
    """What `openwolf report` says of the same sessions."""
    reports = [each.report for each in played.values()]
    net, bill = (sum(report["worth"][key] for report in reports) for key in ("net", "bill"))
    return {
        "own_ledger": {key: sum(each["estimated"][key] for each in reports) for key in ("avoided", "injected", "net")},
        "report_beside_replay": {
            "replay_net_shown": net_shown,
            "report": percent(net, bill),
            "report_by_project": {path.name: played[path].report["worth"]["net_percent"] for path in sorted(played)},
            "unpriced_sessions": sum(report["worth"]["unpriced_sessions"] for report in reports),
        },
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", metavar="DIR", type=pathlib.Path)
    parser.add_argument("--openwolf", required=True, type=pathlib.Path, help="the program")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="a setting of the product")
    parser.add_argument("--jobs", type=int, default=2, help="how many projects to play at once")
    parser.add_argument("--details", type=pathlib.Path, help="also write each session's entries, which hold no text")
    options = parser.parse_args()

    sessions, ratios = load_all(options.folder)
    folders = collections.defaultdict(list)
    for session in sessions:
        folders[session.path.parent].append(session.path)
    play = functools.partial(play_folder, openwolf=str(options.openwolf.absolute()), settings=options.set)
    with concurrent.futures.ProcessPoolExecutor(options.jobs) as pool:
        played = dict(zip(folders, pool.map(play, folders.values()), strict=True))

    scores = [score(session, played[session.path.parent].answers[session.path]) for session in sessions]
    if options.details:
        options.details.write_text(json.dumps([dataclasses.asdict(each) for each in scores]))
    figures = summary(scores)
    figures |= own_figures(played, figures["percent_of_bill"]["net_shown"]["aggregate"])
    figures["hook_failures"] = sum(each.failures for each in played.values())
    figures["chars_per_token"] = {model: round(ratio, 2) for model, ratio in sorted(ratios.items())}
    print(json.dumps(figures, indent=1))


if __name__ == "__main__":
    main()
