"""The text of a report's attachments, which are renderings of one note."""

import base64

from goldnote.errors import GoldnoteError, Invalid, NotFound
from goldnote.formats.ehr_notes import checked, left_out
from goldnote.formats.fhir.index import Index, Resource
from goldnote.formats.fhir.resources import Attachment
from goldnote.formats.files import attached

# The rendering that loses least comes first.
_PREFERRED = ("text/plain", "html", "rtf", "xml", "pdf")


def readable(attachments: list[Attachment]) -> list[Attachment]:
    def rank(attachment: Attachment) -> int:
        media_type = attachment.content_type.lower()
        return next((n for n, part in enumerate(_PREFERRED) if part in media_type), len(_PREFERRED))

    documents = [
        attachment
        for attachment in attachments
        if (attachment.data or attachment.url)
        and not attachment.content_type.lower().startswith(("image/", "audio/", "video/"))
    ]
    return sorted(documents, key=rank)[:20]


def first_text(
    attachments: list[Attachment], report: Resource, index: Index
) -> tuple[str, str | None]:
    """The text and a warning. Raises the best rendering's error if none can be read."""
    errors = []
    for attachment in attachments:
        try:
            found = attached(*_content(attachment, report, index))
            return checked(found.text), left_out(found.warnings)
        except GoldnoteError as error:
            errors.append(error)
    raise errors[0]


def _content(attachment: Attachment, report: Resource, index: Index) -> tuple[bytes, str]:
    data: object = attachment.data
    media_type = attachment.content_type
    if not data:
        binary = index.get(attachment.url, report)
        if isinstance(binary, GoldnoteError):
            raise binary
        if binary is None:
            raise NotFound(
                "Its content is at a URL and did not come with it. "
                "Send the Binary in the same Bundle, or give the connector the server."
            )
        data, media_type = binary.get("data"), str(binary.get("contentType") or media_type)
    if not isinstance(data, str):
        raise Invalid("What the attachment points to has no data.")
    try:
        return base64.b64decode("".join(data.split()), validate=True), media_type or "text/plain"
    except ValueError:
        raise Invalid("The attachment's data is not valid base64.") from None
