"""The replay's figures on a made-up conversation. Usage: replay_test.py OPENWOLF"""

import json
import pathlib
import subprocess
import sys
import tempfile
import unittest

from transcripts import Json, load_all
from what_if import with_limit

SOURCE = "// Retry queue\n" + "".join(f"queue.push(retry(job{number}, {number}));\n" for number in range(200))


def reply(number: int, block: Json) -> Json:
    """Each request reads the last one from the cache, and adds 10,000 tokens."""
    usage = {"cache_read_input_tokens": 10_000 * number, "cache_creation_input_tokens": 10_000, "output_tokens": 100}
    message = {"id": f"reply-{number}", "model": "made-up", "usage": usage, "content": [block]}
    return {"type": "assistant", "timestamp": f"2026-05-01T09:00:{number:02}Z", "message": message}


def user(content: object) -> Json:
    return {"type": "user", "cwd": "/shop", "timestamp": "2026-05-01T09:00:00Z", "message": {"content": content}}


def conversation() -> list[Json]:
    """Reads one file twice, runs some commands, and answers."""
    numbered = "\n".join(f"{number}\t{line}" for number, line in enumerate(SOURCE.splitlines(), 1))
    read, run = ("Read", {"file_path": "/shop/queue.js"}, numbered), ("Bash", {"command": "make"}, "Done.")
    records = [user("Look at the queue.")]
    for number, (tool, given, result) in enumerate([read] * 2 + [run] * 7):
        records.append(reply(number, {"type": "tool_use", "id": f"call-{number}", "name": tool, "input": given}))
        records.append(user([{"type": "tool_result", "tool_use_id": f"call-{number}", "content": result}]))
    return [*records, reply(9, {"type": "text", "text": "Seen."})]


class Replay(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "shop").mkdir()
        (self.folder / "shop/one.jsonl").write_text("\n".join([*map(json.dumps, conversation()), "{torn"]))
        self.context = load_all(self.folder)[0][0].contexts[None]

    def test_a_token_costs_its_write_and_each_later_read(self) -> None:
        self.assertAlmostEqual(self.context.requests[0].carry, 1.25 + 9 * 0.1)
        self.assertAlmostEqual(self.context.requests[9].carry, 1.25)

    def test_a_limit_that_is_never_reached_saves_nothing(self) -> None:
        self.assertAlmostEqual(with_limit(self.context, 200_000, 30_000, 5), 175_000)

    def test_a_withheld_read_is_priced_and_so_it_is_in_the_report(self) -> None:
        script = pathlib.Path(__file__).with_name("replay.py")
        command = [sys.executable, "-B", str(script), str(self.folder), "--openwolf", sys.argv[1]]
        figures = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)

        self.assertEqual(figures["hook_failures"], 0)
        self.assertEqual(figures["bill"], 10 * 12_500 + 45 * 1000 + 10 * 500)
        reread = figures["by_mechanism"]["reread"]
        self.assertEqual(reread["events"], 1)
        gain = 100 * (reread["avoided"] - reread["injected"]) * (1.25 + 7 * 0.1) / figures["bill"]
        self.assertAlmostEqual(reread["percent_of_bill"]["shown"], gain, delta=0.01)
        self.assertLess(reread["percent_of_bill"]["worst"], 0)
        beside = figures["report_beside_replay"]
        self.assertEqual(beside["unpriced_sessions"], 0)
        # The report counts tokens in its own way, but carries them through the same requests.
        own_gain = 100 * figures["own_ledger"]["net"] * (1.25 + 7 * 0.1) / figures["bill"]
        self.assertGreater(own_gain, 1)
        self.assertAlmostEqual(beside["report"], own_gain, delta=0.1)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
