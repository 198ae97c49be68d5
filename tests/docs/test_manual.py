"""The README's commands are run. Every other command, link and setting must at least exist."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest

from goldnote import cli
from tests.support.letters import CONFIGURATION, TERMS, write_letters
from tests.support.stack import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def shell_blocks(text):
    return re.findall(r"```(?:sh|shell|bash|console)\n(.*?)```", text, re.DOTALL)


def test_the_readmes_main_job(stack, tmp_path):
    stack.start("suggest", "ontology")
    (block,) = [each for each in shell_blocks(PAGES[0].read_text()) if "goldnote train" in each]
    (tmp_path / "annotation.conf").write_text(CONFIGURATION)
    (tmp_path / "terms.tsv").write_text(TERMS)
    write_letters(tmp_path / "annotated", range(20))
    write_letters(tmp_path / "held-out", range(20, 25))
    environment = os.environ | {"GOLDNOTE_URL": stack.url, "GOLDNOTE_TOKEN": stack.key}
    program = f'goldnote() {{ {shlex.quote(sys.executable)} -m goldnote "$@"; }}\n'
    result = subprocess.run(
        ["sh", "-ec", program + block], cwd=tmp_path, env=environment, capture_output=True
    )
    assert result.returncode == 0, result.stderr.decode()
    assert "Diagnosis" in "".join(file.read_text() for file in tmp_path.glob("suggested/*.ann"))
    assert len(list(tmp_path.glob("gold/*.ann"))) == 20


@each_page
def test_commands_and_their_options_exist(page):
    program = cli.gathered()
    script = "\n".join(shell_blocks(page.read_text())).replace("\\\n", " ")
    for line in re.findall(r"(?m)(?:^|\$\(|=\S* )goldnote ([^|>)\n]*)", script):
        command, words = program, shlex.split(line, comments=True)
        while isinstance(command, click.Group):
            command = command.get_command(click.Context(command), words.pop(0))
            assert command, line
        try:
            command.make_parser(click.Context(command)).parse_args(words)
        except click.UsageError as error:
            pytest.fail(f"goldnote {line}: {error.format_message()}")


@each_page
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / Path(target)).exists()] == []
