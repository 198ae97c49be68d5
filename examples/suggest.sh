#!/bin/sh
# For any language: the same call over plain HTTP. It retries while the first model trains.
#
# echo '{"model": "PROJECT", "texts": ["She has asthma."]}' | sh examples/suggest.sh
curl --silent --show-error --fail-with-body --retry 30 --json @- \
  --header "Authorization: Bearer $GOLDNOTE_TOKEN" "$GOLDNOTE_URL/v1/suggest"
