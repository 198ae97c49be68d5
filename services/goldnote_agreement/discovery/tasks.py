from goldnote.api.agreement_discovery import Discover, Discovery
from goldnote.api.documents import CorpusDocument, CorpusQuery
from goldnote.api.documents_study import Draw
from goldnote.errors import Conflict
from goldnote.graph import Span
from goldnote.kit.running import Running
from goldnote.kit.store import now
from goldnote_agreement.discovery import mining
from goldnote_agreement.study import Study


async def discover(job: Running) -> None:
    """The words found come from patients, so they are kept where erasure finds them."""
    study, request = await Study.of(job), Discover.model_validate(job.params)
    draw = Draw(metadata=request.metadata, size=request.sample, seed=request.seed, test=False)
    ids = [each.id for each in await study.documents.draw(study.caller, study.id, draw)]
    if len(ids) < 2:
        raise Conflict("Discovery needs two documents or more outside the test split.")
    job.progress(stage="reading")
    documents = await study.read(CorpusQuery(ids=ids, kinds=["person", "gold"]))
    job.progress(stage="finding topics")
    topics = mining.topics([document.text for document in documents], request.topics, request.seed)
    job.progress(stage="finding phrases")
    annotated = [(document.text, _annotated(document)) for document in documents]
    phrases = mining.phrases(annotated, request.phrases, {e.name for e in study.schema.entities})

    found = Discovery(created=now(), documents=len(documents), topics=topics, phrases=phrases)
    rows = job.runtime.db["discoveries"]
    await rows.replace_one({"_id": study.id}, found.model_dump(), upsert=True)
    if len(await study.read(CorpusQuery(ids=ids, text=False, layers=False))) < len(documents):
        await rows.delete_one({"_id": study.id})
        raise Conflict("Documents were withdrawn or erased meanwhile. Run discovery again.")


def _annotated(document: CorpusDocument) -> list[Span]:
    """What is missing from the phrases would give away a blind layer."""
    layers = [] if document.blind else document.layers
    return [span for layer in layers for entity in layer.entities for span in entity.spans]
