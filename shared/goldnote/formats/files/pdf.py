"""The text layer of a PDF, with its cells and paragraphs told apart by the gaps between them."""

import threading
from contextlib import closing

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from goldnote import limits
from goldnote.formats.files.flow import Converted
from goldnote.formats.source import Unreadable

# PDFium must never be entered by two threads at once.
_LOCK = threading.Lock()
_PAGES = 5_000


def convert(data: bytes, charset: str | None) -> Converted:
    with _LOCK, closing(_open(data)) as pdf:
        if len(pdf) > _PAGES:
            raise Unreadable(f"it has more than the limit of {_PAGES:,} pages. Split it.")
        texts, scans, characters = [], [], 0
        for number in range(len(pdf)):
            with closing(pdf[number]) as page, closing(page.get_textpage()) as layer:
                characters += layer.count_chars()
                if characters > 2 * limits.DOCUMENT_CHARACTERS:
                    raise Unreadable(
                        f"it has more than the limit of {limits.DOCUMENT_CHARACTERS:,} characters."
                    )
                if text := _text(layer):
                    texts.append(text)
                elif raw.FPDFPage_CountObjects(page):
                    scans.append(number + 1)
    if not texts:
        raise Unreadable("it is a scan with no text layer. Put it through OCR first.")
    warnings = [f"page {number} has no text layer, and is left out." for number in scans]
    return Converted("\n\n".join(texts), warnings=warnings)


def _open(data: bytes) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Unreadable("the file is encrypted. Save it without a password.") from None
        raise


def _text(layer: pdfium.PdfTextPage) -> str:
    pieces: list[str] = []
    previous, gap = None, ""
    for index in range(layer.count_chars()):
        code = raw.FPDFText_GetUnicode(layer, index)
        # PDFium marks the hyphen that ends a line with 2, and gives no line break after it.
        character = "-" if code in (2, 0xFFFE) else chr(code)
        if character in " \r\n\0":
            gap += character.strip("\r\0")
            continue
        if gap and previous is not None:
            pieces.append(_gap(layer, previous, index, gap))
        pieces.append(character)
        previous, gap = index, ""
    return "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _gap(layer: pdfium.PdfTextPage, before: int, after: int, written: str) -> str:
    _, bottom, right, top = layer.get_charbox(before, loose=True)
    left, _, _, next_top = layer.get_charbox(after, loose=True)
    height = top - bottom
    if "\n" in written:
        return "\n\n" if bottom - next_top > 0.8 * height else "\n"
    return "\t" if written == " " and left - right > 0.9 * height else written
