from goldnote.api.agreement_discovery import Adopt, Adopted, Discovery
from goldnote.api.documents_projects import NewVersion
from goldnote.errors import Conflict, NotFound
from goldnote.http import path
from goldnote.schema import EntityType, Schema
from goldnote.templates.model import Templates, WordList
from goldnote_agreement.study import Study


async def latest(study: Study) -> Discovery:
    row = await study.runtime.db["discoveries"].find_one({"_id": study.id})
    if row is None:
        raise NotFound("Discovery has not been run, or documents were removed since. Run it.")
    return Discovery.model_validate(row)


async def adopt(study: Study, new: Adopt) -> Adopted:
    schema, version = study.schema, study.project.version
    needed = new.parent if new.to == "type" else new.type
    if needed and needed not in schema.entity_types:
        raise NotFound(f"The schema has no type called {needed}.")
    if new.to == "type":
        if new.type in schema.entity_types:
            raise Conflict(f"The schema has the type {new.type} already. Add terms to it instead.")
        entities = [*schema.entities, EntityType(name=new.type, parent=new.parent)]
        grown = Schema.model_validate(schema.model_dump() | {"entities": entities})
        change = NewVersion(base=version, definition=grown, message=f"Add the type {new.type}")
        version = (await study.documents.add_version(study.caller, study.id, change)).version
    return Adopted(version=version, terms=await _add_terms(study, new) if new.terms else 0)


async def _add_terms(study: Study, new: Adopt) -> int:
    suggest, project = study.runtime.peer("suggest"), path("/v1/projects/{}", study.id)
    stored = Templates.model_validate(
        await suggest.call("GET", f"{project}/templates", study.caller)
    )
    words = stored.terms.get(new.type, WordList())
    known = {item.text.casefold() for item in words.entries()}
    words.items += [term for term in dict.fromkeys(new.terms) if term.casefold() not in known]
    await suggest.call("PUT", project + path("/terms/{}", new.type), study.caller, json=words)
    return len(words.items)
