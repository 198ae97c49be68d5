"""Agreement beside bratiaa, at scale, and through the whole of TAX-Corpus's study.

python -m tests.benchmarks.agreement --data DIR --bratiaa COMMAND [--only PART] [--letters N]

DIR holds `exect`, `bratiaa` and `lct-double`. COMMAND is `brat-iaa`, installed apart.
"""

import argparse
import json
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from uuid import uuid4

import psutil

from goldnote import formats
from goldnote.api.documents_layers import Edit
from tests.agreement.simulation import Simulation
from tests.agreement.studies import Study, hire
from tests.benchmarks.documents import indexed
from tests.support.stack import running, unique


def cpu_seconds():
    total = 0.0
    for process in [psutil.Process(), *psutil.Process().children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


@contextmanager
def timed(label):
    """CPU time is the whole installation's."""
    taken = {}
    cpu, start = cpu_seconds(), time.perf_counter()
    yield taken
    taken.update(wall=time.perf_counter() - start, cpu=cpu_seconds() - cpu)
    print(f"  {label:34} {taken['wall']:7.2f} s, {taken['cpu']:7.2f} CPU s", flush=True)


def theirs(command, folder, *options):
    run = subprocess.run([command, "-s", *options, folder], capture_output=True, check=True)
    return float(re.search(rb"Mean F1: ([\d.]+)", run.stdout)[1])


def ours(stack, project, *options):
    return json.loads(stack.cli("agreement", project, "--json", *options).stdout)["entities"]["f1"]


def load(stack, folder, whole=True):
    """A project from a folder in bratiaa's layout: one folder an annotator."""
    project = unique()
    stack.cli("project", "create", project, "--schema", folder / "annotation.conf")
    for annotator in sorted(path for path in folder.iterdir() if path.is_dir()):
        stack.cli("import", project, annotator, "--annotator", annotator.name, check=whole)
    return project


def example(stack, options):
    folder = options.data / "bratiaa"
    project = load(stack, folder)
    for rule, flags in (("exact", []), ("token", ["-t"])):
        peer = f", bratiaa {theirs(options.bratiaa, folder, *flags):.3f}" if options.bratiaa else ""
        print(f"bratiaa's example, {rule}: {ours(stack, project, '--match', rule):.3f}{peer}")
    # Two of its pairs differ in their text, and are refused.
    report = stack.client.agreement.report(load(stack, options.data / "lct-double", whole=False))
    entities, relations = report.entities, report.relations
    print(f"lct-double, {report.documents} texts: {entities.f1:.3f} {entities.interval}", end="")
    print(f", relations {relations.f1:.3f}")


def write_letters(exect, folder, size):
    """ExECT's letters over and over. The second annotator misses or shortens one entity in six."""
    letters = [item for item in formats.read(exect) if isinstance(item, formats.Document)]
    folder.mkdir()
    shutil.copy(exect / "annotation.conf", folder)
    random = Random(0)
    for annotator, slips in (("first", 0), ("second", 1 / 12)):
        (folder / annotator).mkdir()
        for n in range(size):
            letter = letters[n % len(letters)]
            stem = folder / annotator / f"letter{n:05}"
            stem.with_suffix(".txt").write_bytes(f"{letter.text}\n{n}\n".encode())
            stem.with_suffix(".ann").write_bytes("".join(standoff(letter, slips, random)).encode())


def standoff(letter, slips, random):
    # bratiaa counts entities that share a type and a span once, so the files hold no such pair.
    seen = set()
    for n, entity in enumerate(letter.graph.entities, 1):
        start, end = entity.start + (random.random() < slips), entity.end
        words = letter.text[start:end]
        if random.random() < slips or not words.isprintable() or (entity.type, start, end) in seen:
            continue
        seen.add((entity.type, start, end))
        yield f"T{n}\t{entity.type} {start} {end}\t{words}\n"
        said = dict(entity.attributes)
        for concept in entity.concepts[:1]:
            said |= {"CUI": concept.code, "CUIPhrase": concept.term}
        for m, (name, value) in enumerate(said.items()):
            if re.fullmatch(r"\S+", str(value)):
                yield f"A{100 * n + m}\t{name} T{n} {value}\n"


def scale(stack, options):
    for size in (options.letters // 4, options.letters):
        print(f"{size:,} letters, each annotated twice")
        with tempfile.TemporaryDirectory() as scratch:
            write_letters(options.data / "exect", folder := Path(scratch) / "letters", size)
            with timed("import of both annotators"):
                project = load(stack, folder)
            # Neither tool is timed beside our background work.
            with timed("search index, in the background"):
                indexed(stack)
            with timed("goldnote agreement, first time") as mine:
                f1 = ours(stack, project)
            if options.bratiaa and size == options.letters:
                with timed("bratiaa") as peer:
                    same = theirs(options.bratiaa, folder)
                ratio = peer["wall"] / mine["wall"]
                print(f"  F1 {f1:.3f} and {same:.3f}; {ratio:.1f} times as fast")
        reopen(stack, project)


def reopen(stack, project):
    client, times = stack.client, []
    for _, hit in zip(range(9), client.documents.search(project), strict=False):
        layer = client.layers.get(project, hit.id, "first")
        gone = [entity.id for entity in layer.entities[:1]]
        edit = Edit(id=uuid4().hex, revision=layer.revision, delete=gone, finish=True)
        client.layers.edit(project, hit.id, "first", edit)
        start = time.perf_counter()
        stack.http.get(f"/v1/projects/{project}/agreement").raise_for_status()
        times.append(1000 * (time.perf_counter() - start))
    print(f"  dashboard after one edit: {statistics.median(times):.0f} ms at the median")


def study(stack, _):
    print("TAX-Corpus's study, with simulated annotators")
    with timed("three rounds to a release"):
        simulation = Simulation(Study(stack, hire(stack)))
        sheet = simulation.run()
    wrong = simulation.wrong()
    for each in sheet.rounds:
        print(
            f"  {each.name}: IAA {each.scores['entities'].iaa:.3f}, {each.routes}, "
            f"reviewed {each.review.sample}, failed {each.review.failed}"
        )
    print(
        f"  {sheet.documents:,} reports released after {simulation.decisions:,} differences; "
        f"{len(wrong)} differ from the truth, of which {len(wrong & simulation.undetectable())} "
        "hold a slip that both teams made"
    )


def main():
    parts = {part.__name__: part for part in (example, scale, study)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--bratiaa", metavar="COMMAND")
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--letters", type=int, default=10_000)
    options = parser.parse_args()
    with running("gateway", "documents", "agreement") as stack:
        for name in options.only or parts:
            parts[name](stack, options)


if __name__ == "__main__":
    main()
