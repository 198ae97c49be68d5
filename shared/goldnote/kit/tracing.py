"""OpenTelemetry traces, on when `OTEL_EXPORTER_OTLP_ENDPOINT` is set."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from opentelemetry import propagate, trace


def configure(process: str) -> None:
    if not os.environ.get("OTEL_EXPORTER_OTLP_ENDPOINT"):
        return
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    provider = TracerProvider(resource=Resource.create({"service.name": f"goldnote-{process}"}))
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    trace.set_tracer_provider(provider)


_tracer = trace.get_tracer("goldnote")


@contextmanager
def span(name: str, parent: Mapping[str, str], kind: trace.SpanKind) -> Iterator[trace.Span]:
    """A span that records no exception, since its message may quote a patient."""
    with _tracer.start_as_current_span(
        name,
        propagate.extract({"traceparent": parent.get("traceparent", "")}),
        kind,
        record_exception=False,
        set_status_on_exception=False,
    ) as started:
        yield started


def carrier() -> dict[str, str]:
    """Headers that continue the current trace elsewhere."""
    headers: dict[str, str] = {}
    propagate.inject(headers)
    return headers
