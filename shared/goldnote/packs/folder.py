"""A pack's files, on disk and as they are read."""

from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import TypeAdapter, ValidationError

from goldnote import aliases
from goldnote.api.packs import PACK_CHARACTERS
from goldnote.errors import Invalid, TooLarge

T = TypeVar("T")

FILES = (
    "pack.yaml",
    "schema.yaml",
    "guidelines.md",
    "lexicon.yaml",
    "templates.yaml",
    "examples.txt",
    "sections.yaml",
    "labels.yaml",
)
_FLAG = ("t", "T", "f", "F")


class _Loader(yaml.CSafeLoader):
    """Only true and false are flags: "no", "on" and "off" are words that a lexicon needs."""

    yaml_implicit_resolvers = {
        first: [(tag, rule) for tag, rule in rules if not tag.endswith(":bool") or first in _FLAG]
        for first, rules in yaml.CSafeLoader.yaml_implicit_resolvers.items()
    }

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if isinstance(key.value, str):
                if key.value in seen:
                    problem = f"{key.value} is given twice"
                    raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


def read_folder(folder: Path) -> dict[str, str]:
    if not (folder / "pack.yaml").is_file():
        raise Invalid(f"{folder} has no pack.yaml, so it is not a pack.")
    files = {}
    for path in sorted(folder.iterdir()):
        if path.suffix in (".yaml", ".yml") or path.name in FILES:
            try:
                files[path.name] = path.read_text(encoding="utf-8-sig")
            except UnicodeDecodeError:
                raise Invalid(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    return files


def check_files(files: dict[str, str]) -> None:
    if unknown := sorted(set(files) - set(FILES)):
        raise Invalid(f"{unknown[0]} is not one of a pack's files: {', '.join(FILES)}.")
    for required in FILES[:2]:
        if required not in files:
            raise Invalid(f"The pack has no {required}.")
    if sum(map(len, files.values())) > PACK_CHARACTERS:
        raise TooLarge(f"A pack holds at most {PACK_CHARACTERS:,} characters.")


def parse(name: str, source: str, kind: type[T]) -> T:
    try:
        if cause := aliases.excess(source):
            raise TooLarge(f"{name}: {cause}")
        written = yaml.load(source, _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise Invalid(f"{name} line {line}: {error.problem}.") from None
    except (yaml.YAMLError, ValueError):
        raise Invalid(f"{name} holds a character or a date that YAML cannot read.") from None
    return validate(name, {} if written is None else written, kind)


def validate(name: str, written: object, kind: type[T]) -> T:
    try:
        return TypeAdapter(kind).validate_python(written)
    except ValidationError as error:
        # Where a value may have several forms, the one that got furthest is the one meant.
        fault = max(error.errors(), key=lambda each: len(each["loc"]))
        place = " > ".join([name, *(str(part) for part in fault["loc"] if "[" not in str(part))])
        raise Invalid(f"{place}: {fault['msg'].removeprefix('Value error, ')}.") from None
