"""Schemathesis loads this, to learn how to send HL7."""

import schemathesis

schemathesis.serializer.alias("x-application/hl7-v2+er7", "text/plain")
