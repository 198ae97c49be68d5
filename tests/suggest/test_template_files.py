"""The files that `goldnote templates` reads."""

import json

import pytest

from goldnote.schema import EntityType, Schema
from tests.support.stack import unique


@pytest.fixture(scope="module")
def name(stack):
    schema = Schema(entities=[EntityType(name="Drug")])
    return stack.start("suggest").client.projects.create(unique(), schema).name


def test_json_may_escape_an_emoji(stack, name, tmp_path):
    (file := tmp_path / "a.json").write_text(json.dumps({"templates": ["😷 [aspirin](Drug)"]}))
    assert "😷 aspirin" in stack.cli("templates", "preview", name, file).stdout


@pytest.mark.parametrize(
    ("content", "cause"),
    [("\n", "is empty"), ("lists: {dose: {range: {low: few, high: 9}}}", "range > low")],
)
def test_a_faulty_file_is_refused_with_its_cause(stack, name, tmp_path, content, cause):
    (file := tmp_path / "a.yaml").write_text(content)
    assert cause in stack.cli("templates", "set", name, file, check=False).stderr
