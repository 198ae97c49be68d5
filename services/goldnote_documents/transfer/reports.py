"""Lines of a job's report, which has to fit in the job's row whatever the files hold."""

from goldnote.api.documents_transfer import FileNote

LISTED = 10_000


def printable(text: str, most: int = 200) -> str:
    text = text if len(text) <= most else f"{text[: most // 2]}…{text[1 - most // 2 :]}"
    return text if text.isprintable() else "".join(c if c.isprintable() else "?" for c in text)


def note(notes: list[FileNote], file: str, line: int | None, cause: str) -> None:
    if len(notes) < LISTED:
        notes.append(FileNote(file=printable(file), line=line, cause=printable(cause, 300)))
