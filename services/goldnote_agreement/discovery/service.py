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
    # Read first, so that no type is left without its terms if the suggestion service is away.
    words = await _terms(study, new.type) if new.terms else WordList()
    if new.to == "type":
        if new.type in schema.entity_types:
            raise Conflict(f"The schema has the type {new.type} already. Add terms to it instead.")
        entities = [*schema.entities, EntityType(name=new.type, parent=new.parent)]
        grown = Schema.model_validate(schema.model_dump() | {"entities": entities})
        change = NewVersion(base=version, definition=grown, message=f"Add the type {new.type}")
        version = (await study.documents.add_version(study.caller, study.id, change)).version
    if new.terms:
        known = {item.text.casefold() for item in words.entries()}
        words.items += [term for term in dict.fromkeys(new.terms) if term.casefold() not in known]
        address = path("/v1/projects/{}/terms/{}", study.id, new.type)
        await study.runtime.peer("suggest").call("PUT", address, study.caller, json=words)
    return Adopted(version=version, terms=len(words.items))


async def _terms(study: Study, type: str) -> WordList:
    address = path("/v1/projects/{}/templates", study.id)
    stored = await study.runtime.peer("suggest").call("GET", address, study.caller)
    return Templates.model_validate(stored).terms.get(type, WordList())
