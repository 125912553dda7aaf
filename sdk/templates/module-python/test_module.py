"""Tests the module through the real openwolf, in a scratch project and HOME."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

PLUGIN = str(Path(__file__).resolve().parent)


class ModuleTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.home = Path(scratch.name, "home")
        self.project = Path(scratch.name, "project")
        self.home.mkdir()
        (self.project / ".wolf").mkdir(parents=True)
        self.openwolf("init", "--agent", "claude")
        self.openwolf("plugins", "install", PLUGIN)

    def openwolf(self, *arguments: str, payload: str = "") -> str:
        done = subprocess.run(
            ["openwolf", *arguments],
            input=payload,
            cwd=self.project,
            env={"HOME": str(self.home), "PATH": os.environ["PATH"]},
            capture_output=True,
            encoding="utf-8",
        )
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def before_writing(self, content: str) -> str:
        """What Claude Code would be told before it writes this into app.js."""
        payload = {
            "hook_event_name": "PreToolUse",
            "session_id": "test",
            "tool_name": "Write",
            "tool_input": {"file_path": "app.js", "content": content},
        }
        return self.openwolf("hook", "claude", payload=json.dumps(payload))

    def test_passes_the_check(self) -> None:
        self.openwolf("plugins", "check", PLUGIN)

    def test_speaks_up_only_for_the_marker(self) -> None:
        self.assertIn("app.js gains a TODO", self.before_writing("// TODO: handle errors"))
        self.assertEqual(self.before_writing("// Finished."), "")

    def test_takes_another_marker(self) -> None:
        self.openwolf("config", "set", "@NAME@.marker", "FIXME")
        self.assertEqual(self.openwolf("@NAME@", "marker"), "FIXME\n")
        self.assertIn("app.js gains a FIXME", self.before_writing("// FIXME"))


if __name__ == "__main__":
    unittest.main()
