"""A page of the manual, and a reader who types its examples in order."""

import re
import shlex
import subprocess
import textwrap
from pathlib import Path

from click.testing import CliRunner

from goldnote import cli
from tests.support.stack import ROOT

PAGES = {page.name: page for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
# These install or start Goldnote, need a container engine or a cluster, or need real corpora.
NOT_RUN = re.compile(
    r"(\w+=\S+ )*(goldnote up|goldnote/|make|uv|tar|docker|helm|python -m tests\.benchmarks)\b"
)


def blocks(name):
    found = re.findall(r"(?ms)^ *```(\w+)\n(.*?)^ *```", PAGES[name].read_text())
    return [(language, textwrap.dedent(text)) for language, text in found]


def commands(script):
    lines = script.replace("\\\n", " ").splitlines()
    return [line for line in lines if shlex.split(line, comments=True)]


def examples(name):
    """Each command and Python block that can be run, as its language and its text."""
    found = []
    for language, text in blocks(name):
        if language == "sh":
            found += [("sh", line) for line in commands(text) if not NOT_RUN.match(line)]
        elif language == "python":
            found.append((language, text))
    return found


class Page:
    def __init__(self, name):
        self.name, self.left = name, examples(name)
        self.printed, self.variables = {}, {}

    def save_files(self, folder):
        """Writes each YAML block whose first line names a file."""
        folder.mkdir(exist_ok=True)
        for language, text in blocks(self.name):
            if language == "yaml" and (named := re.match(r"# (\S+\.yaml)\n", text)):
                (folder / named[1]).write_text(text)

    def replace(self, example, ours):
        """For what a reader would put in themselves, such as an address."""
        assert any(example in text for _, text in self.left), example
        self.left = [(language, text.replace(example, ours)) for language, text in self.left]

    def run(self, until=None, typing="", may_fail=False):
        """Goes on to the end, or stops before the example that holds `until`."""
        while self.left and not (until and until in self.left[0][1]):
            language, text = self.left.pop(0)
            if language == "python":
                exec(compile(text, self.name, "exec"), self.variables)
            else:
                status, self.printed[text] = _shell(text, typing)
                assert may_fail or status == 0, f"{text}\n{self.printed[text]}"
        assert not until or self.left, f"{self.name} has no further example with {until}"

    def output(self, part):
        """What the last command that holds `part` printed."""
        return [printed for text, printed in self.printed.items() if part in text][-1]


def _shell(line, typing):
    program, *words = shlex.split(line, comments=True)
    if program != "goldnote":
        done = subprocess.run(line, shell=True, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr
    # In this process, since starting Python for each command would take most of the time.
    target = words[-1] if words[-2:-1] == [">"] else None
    arguments = words[:-2] if target else words
    result = CliRunner().invoke(cli.gathered(), arguments, input=typing, catch_exceptions=False)
    if target:
        Path(target).write_text(result.stdout)
    return result.exit_code, result.output
