"""A timeline is worked out when it is asked for, so it is never stale and nothing is kept."""

import asyncio

from goldnote.api.documents import CorpusDocument, CorpusQuery
from goldnote.api.ehr_patients import Timeline, TimelineReport, TimelineRequest
from goldnote.errors import TooLarge
from goldnote.formats.ehr_notes import timestamp
from goldnote.graph import Graph
from goldnote.kit.identity import Caller
from goldnote.kit.runtime import Runtime
from goldnote_ehr.findings.finder import find
from goldnote_ehr.reading import Reader, Vocabulary
from goldnote_ehr.timeline.tracks import follow

REPORTS = 1_000


class Timelines:
    def __init__(self, runtime: Runtime) -> None:
        self._reader = runtime.part(Reader)

    async def of(self, caller: Caller, asked: TimelineRequest) -> Timeline:
        read: list[tuple[TimelineReport, str, Graph, Vocabulary]] = []
        undated: list[str] = []
        projects = [await self._reader.project(caller, name) for name in asked.projects]
        for project in {each.id: each for each in projects}.values():
            dated = []
            for document in await self._reports(caller, project.id, asked.patient.strip()):
                if timestamp(str(document.metadata.get("date"))) is None:
                    undated.append(document.name)
                else:
                    dated.append(document)
            if not dated:
                continue
            vocabulary = await self._reader.vocabulary(project)
            graphs = await self._reader.graphs(project, dated)
            for document, (owner, graph) in zip(dated, graphs, strict=True):
                report = TimelineReport(
                    project=project.name,
                    document=document.id,
                    name=document.name,
                    date=str(document.metadata["date"]),
                    owner=owner,
                )
                read.append((report, document.text, graph, vocabulary))
        read.sort(key=lambda each: timestamp(each[0].date) or 0)
        tracks = await asyncio.to_thread(
            lambda: follow([(text, find(text, graph, known)) for _, text, graph, known in read])
        )
        return Timeline(reports=[each[0] for each in read], tracks=tracks, undated=undated)

    async def _reports(self, caller: Caller, project: str, patient: str) -> list[CorpusDocument]:
        query = CorpusQuery(metadata={"patient": patient}, finished=True)
        found = []
        async for document in self._reader.documents.corpus(caller, project, query):
            # The filter ignores case, and two patients' ids may differ in nothing else.
            if str(document.metadata["patient"]).strip() == patient:
                found.append(document)
            if len(found) > REPORTS:
                raise TooLarge(f"The patient has more than {REPORTS:,} reports in one project.")
        return found
