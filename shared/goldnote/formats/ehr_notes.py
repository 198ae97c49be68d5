"""What an EHR says of a note, in whichever standard it came."""

import hashlib
from datetime import UTC, date, datetime
from typing import Literal

from pydantic import Field

from goldnote import limits
from goldnote.base import Data
from goldnote.errors import Invalid, TooLarge

Form = Literal["hl7", "DocumentReference", "DiagnosticReport"]
# HL7, CDA and DICOM share these letters. The words are FHIR's.
SEXES = {"F": "female", "M": "male", "O": "other", "A": "other"}


class Notice(Data):
    """Something said about one report."""

    name: str = Field(description="The report's own id at its source.")
    form: Form
    key: str = Field(description="Equal for every version of the report in this form.")
    links: list[str] = Field(
        default_factory=list, description="Ids that other forms of the report may share."
    )
    patient: str = ""
    changed: float | None = Field(default=None, description="When the source last changed it.")


class Note(Notice):
    text: str
    metadata: dict[str, str | int] = Field(default_factory=dict)
    kinds: list[str] = Field(default_factory=list, description="Codes and names to route by.")
    status: Literal["preliminary", "final", "corrected"] = "final"
    replaces: list[str] = Field(default_factory=list, description="Keys of replaced reports.")
    partial: bool = Field(default=False, description="Only a conclusion, not the whole report.")
    warning: str | None = None


class Withdrawal(Notice):
    reason: str


class PassedOver(Data):
    name: str
    reason: str
    failed: bool = Field(default=False, description="It held a note that could not be read.")


Item = Note | Withdrawal | PassedOver


def digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:32]


def checked(text: str) -> str:
    if len(text) > limits.DOCUMENT_CHARACTERS:
        raise TooLarge(
            f"The note has {len(text):,} characters; the limit is {limits.DOCUMENT_CHARACTERS:,}."
        )
    if not text.strip():
        raise Invalid("The note holds no text.")
    return text


def left_out(warnings: list[str]) -> str | None:
    """What an attached file's text lacks, such as its scanned pages."""
    return f"In the attached file, {' '.join(warnings[:5])}" if warnings else None


def timestamp(moment: str) -> float | None:
    """Seconds, to order one source's versions. A time with no zone is taken as UTC."""
    try:
        parsed = datetime.fromisoformat(moment)
    except ValueError:
        return None
    return parsed.replace(tzinfo=parsed.tzinfo or UTC).timestamp()


def day(written: str | None) -> str:
    """The day of a CDA or DICOM time, which starts YYYYMMDD. Empty if it names none."""
    try:
        return date.fromisoformat((written or "")[:8]).isoformat()
    except ValueError:
        return ""


def age(born: str, on: str) -> int | None:
    try:
        birth, day = date.fromisoformat(born[:10]), date.fromisoformat(on[:10])
    except ValueError:
        return None
    years = day.year - birth.year - ((day.month, day.day) < (birth.month, birth.day))
    return years if 0 <= years <= 130 else None


def stated(**fields: str | int | None) -> dict[str, str | int]:
    """Metadata, less what the source left empty."""
    return {
        name: value[:256] if isinstance(value, str) else value
        for name, value in fields.items()
        if value is not None and value != ""
    }
