"""A DICOM structured report, or a PDF or CDA document encapsulated in DICOM."""

import io
import re
import warnings
from typing import Any

import pydicom
from pydicom import Dataset

from goldnote.formats.ehr_notes import SEXES, age, day, stated
from goldnote.formats.files import attached
from goldnote.formats.files.flow import Converted, Flow
from goldnote.formats.source import NoDocument

_VALUES = ("TextValue", "PersonName", "Date", "DateTime", "Time")

# pydicom quotes each value that breaks the standard, in a warning and in its log.
warnings.filterwarnings("ignore", module="pydicom")
pydicom.config.logger.disabled = True


def convert(data: bytes, charset: str | None) -> Converted:
    report = pydicom.dcmread(io.BytesIO(data), stop_before_pixels=True)
    if "EncapsulatedDocument" in report:
        # The value is padded to an even length.
        content = report.EncapsulatedDocument.removesuffix(b"\0")
        body = attached(content, report.get("MIMETypeOfEncapsulatedDocument") or "application/pdf")
    elif "ContentSequence" in report:
        flow = Flow()
        _walk(report, flow, "")
        body = Converted(flow.text())
    else:
        raise NoDocument("it is DICOM, but holds no structured report or document.")
    name = str(report.get("SOPInstanceUID", "")) or None
    return Converted(body.text, name, _metadata(report), body.warnings)


def _meaning(item: Dataset, sequence: str) -> str:
    codes = item.get(sequence)
    return str(codes[0].get("CodeMeaning", "")) if codes else ""


def _value(item: Dataset) -> str:
    if measured := item.get("MeasuredValueSequence"):
        units = measured[0].get("MeasurementUnitsCodeSequence")
        unit = units[0].get("CodeValue", "") if units else ""
        return f"{measured[0].get('NumericValue', '')} {'' if unit == '1' else unit}".strip()
    written = next((str(item.get(name)) for name in _VALUES if item.get(name)), "")
    return written.replace("\r\n", "\n").strip() or _meaning(item, "ConceptCodeSequence")


def _walk(item: Dataset, flow: Flow, heading: str) -> None:
    name = _meaning(item, "ConceptNameCodeSequence")
    if item.get("ValueType") == "CONTAINER":
        flow.gap()
        flow.add(name)
        heading = name
    elif value := _value(item):
        # A section named Findings holds items named Finding, which would only repeat it.
        repeated = name.lower().rstrip("s") in ("", heading.lower().rstrip("s"))
        flow.add(value if repeated else f"{name}: {value}")
    flow.end_line()
    for child in item.get("ContentSequence", []):
        _walk(child, flow, heading)


def _metadata(report: Dataset) -> dict[str, Any]:
    def value(name: str, item: Dataset = report) -> str:
        return str(item.get(name) or "")

    date = day(value("StudyDate") or value("ContentDate"))
    years = re.fullmatch(r"(\d+)Y", value("PatientAge"))
    observer, *_ = report.get("VerifyingObserverSequence") or [Dataset()]
    return stated(
        patient=value("PatientID"),
        date=date,
        age=int(years[1]) if years else age(day(value("PatientBirthDate")), date),
        sex=SEXES.get(value("PatientSex")),
        kind=_meaning(report, "ConceptNameCodeSequence") or value("DocumentTitle"),
        accession=value("AccessionNumber"),
        study=value("StudyInstanceUID"),
        author=value("VerifyingObserverName", observer).replace("^", " "),
    )
