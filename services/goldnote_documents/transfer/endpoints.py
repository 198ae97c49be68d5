from typing import Annotated
from urllib.parse import unquote

from fastapi import APIRouter, Header, Request, Response
from fastapi.responses import StreamingResponse

from goldnote.api.common import Job, Page
from goldnote.api.documents_transfer import (
    PACKED,
    Export,
    ExportJob,
    FormatInfo,
    Import,
    ImportJob,
    MetadataJob,
    MetadataTable,
    SchemaFile,
    Uploaded,
)
from goldnote.formats import FORMATS, read_schema, write_brat_configuration
from goldnote.kit.deps import UPLOAD_BODY, SignedIn, Upload, provide
from goldnote.schema import Schema
from goldnote_documents.deps import PROJECT, Manager, Viewer
from goldnote_documents.transfer.files import Files
from goldnote_documents.transfer.service import TransferService

Transfers = Annotated[TransferService, provide(TransferService)]
# A file's name may name a patient, so it stays out of the address.
FileName = Annotated[str, Header(max_length=3072, description="Its name, percent-encoded.")]
router = APIRouter(tags=["import and export"])


@router.post(PROJECT + "/uploads", status_code=201, openapi_extra=UPLOAD_BODY)
async def upload_file(
    access: Manager,
    x_filename: FileName,
    body: Upload,
    files: Annotated[Files, provide(Files)],
    request: Request,
) -> Uploaded:
    """Send a text and its standoff files together, in one archive.

    With the content type `application/zstd`, the body is the file as `zstd FILE` compresses it.
    """
    packed = request.headers.get("content-type") == PACKED
    return Uploaded(id=await files.put(access, "upload", unquote(x_filename), body, packed=packed))


@router.post(PROJECT + "/imports", status_code=202, response_model=ImportJob)
async def import_files(access: Manager, request: Import, transfers: Transfers) -> Job:
    """Takes every good file. The job is done, not failed, when its report lists bad ones."""
    return await transfers.start_import(access, request)


@router.post(PROJECT + "/metadata", status_code=202, response_model=MetadataJob)
async def import_metadata(access: Manager, table: MetadataTable, transfers: Transfers) -> Job:
    return await transfers.start_metadata(access, table)


@router.post(PROJECT + "/exports", status_code=202, response_model=ExportJob)
async def export_documents(access: Viewer, request: Export, transfers: Transfers) -> Job:
    """Refused if the layer is hidden from you on any of the documents."""
    return await transfers.start_export(access, request)


@router.get(PROJECT + "/exports/{file}", response_class=StreamingResponse)
async def download_export(access: Viewer, file: str, transfers: Transfers) -> Response:
    size, chunks = await transfers.download(access, file)
    headers = {
        "content-disposition": 'attachment; filename="export.zip"',
        "content-length": str(size),
    }
    return StreamingResponse(chunks, media_type="application/zip", headers=headers)


@router.delete(PROJECT + "/exports/{file}", status_code=204)
async def delete_export(access: Viewer, file: str, transfers: Transfers) -> None:
    await transfers.discard(access, file)


@router.get("/v1/formats")
async def list_formats(_: SignedIn) -> Page[FormatInfo]:
    return Page(
        items=[FormatInfo(name=f.name, title=f.title, writes=f.writes) for f in FORMATS.values()]
    )


@router.post("/v1/schemas/read")
def read_schema_file(_: SignedIn, file: SchemaFile) -> Schema:
    """Ours in JSON or YAML, or a brat or Markup configuration. Stores nothing."""
    return read_schema(file.content, file.name)


@router.post("/v1/schemas/brat")
def write_brat_schema(_: SignedIn, schema: Schema) -> SchemaFile:
    return SchemaFile(name="annotation.conf", content=write_brat_configuration(schema))
