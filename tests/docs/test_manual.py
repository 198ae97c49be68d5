"""What test_examples.py cannot run must at least exist."""

import re
import shlex

import click
import pytest

from goldnote import cli
from tests.docs.page import PAGES, blocks, commands

each_page = pytest.mark.parametrize("name", PAGES)


@each_page
def test_commands_and_their_options_exist(name):
    program = cli.gathered()
    lines = [line for language, text in blocks(name) if language == "sh" for line in commands(text)]
    for line in re.findall(r"(?m)(?:^|^goldnote/|=\S* )goldnote ([^|>\n]*)", "\n".join(lines)):
        command, words = program, shlex.split(line, comments=True)
        while isinstance(command, click.Group):
            command = command.get_command(click.Context(command), words.pop(0))
            assert command, line
        try:
            command.make_parser(click.Context(command)).parse_args(words)
        except click.UsageError as error:
            pytest.fail(f"goldnote {line}: {error.format_message()}")


@each_page
def test_commands_named_in_prose_exist(name):
    for line in re.findall(r"`goldnote ([a-z][^`]*)`", PAGES[name].read_text()):
        command, words = cli.gathered(), line.split()
        while isinstance(command, click.Group) and words and words[0].islower():
            command = command.get_command(click.Context(command), words.pop(0))
            assert command, line
        options = {option for each in command.params for option in each.opts + each.secondary_opts}
        assert {word for word in words if word.startswith("--")} <= options, line


@each_page
def test_links_lead_somewhere(name):
    page = PAGES[name]
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
