from goldnote.api.suggest import Doubts
from goldnote.kit.running import Running
from goldnote.kit.store import now
from goldnote_suggest.access import access_of
from goldnote_suggest.doubts import finding
from goldnote_suggest.learning.bench import Bench, reporter
from goldnote_suggest.learning.material import read_examples

_DOUBTS = 1_000
_PHRASES = 200


async def find_doubts(job: Running) -> dict[str, int]:
    """Only places are stored. Their text is read when somebody asks, and as that person."""
    runtime, access = job.runtime, await access_of(job)
    examples = [each for each in await read_examples(runtime, access) if not each.open]
    encoder = await runtime.part(Bench).encoder()
    answers = finding.cross_validate(
        examples, access.schema, encoder, lambda fold: reporter(job, f"Fold {fold + 1}: ")
    )
    found = Doubts(
        created=now(),
        doubts=finding.doubts(examples, answers)[:_DOUBTS],
        inconsistencies=finding.inconsistencies(examples)[:_PHRASES],
    )
    row = {"project": access.id, "found": found.model_dump_json()}
    await runtime.db["doubts"].replace_one({"_id": access.id}, row, upsert=True)
    return {"doubts": len(found.doubts), "inconsistencies": len(found.inconsistencies)}
