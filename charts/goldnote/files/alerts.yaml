groups:
  - name: goldnote
    rules:
      - alert: GoldnoteServiceDown
        expr: max by (service) (up{job="goldnote"}) == 0
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "No replica of {{ $labels.service }} answers."}
      - alert: GoldnoteServerErrors
        expr: >-
          sum(rate(goldnote_request_seconds_count{service="gateway", status=~"500|502"}[5m]))
          / sum(rate(goldnote_request_seconds_count{service="gateway"}[5m])) > 0.01
        for: 5m
        labels: {severity: critical}
        annotations: {summary: More than 1% of requests fail.}
      - alert: GoldnoteSlowSaves
        expr: >-
          histogram_quantile(0.95, sum by (le) (rate(goldnote_request_seconds_bucket{
          service="gateway", method="PATCH", route=~".*/layers/.*"}[5m]))) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations: {summary: One save in twenty takes over 250 ms.}
      - alert: GoldnoteJobsWaiting
        expr: >-
          max by (queue) (goldnote_jobs{status="queued"}) > 0
          unless max by (queue) (goldnote_jobs{status="running"}) > 0
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "Jobs wait on the {{ $labels.queue }} queue, and no worker takes them."}
      - alert: GoldnoteSignInsRefused
        expr: >-
          sum(increase(goldnote_request_seconds_count{
          method="POST", route="/v1/session", status=~"401|429"}[10m])) > 100
        labels: {severity: warning}
        annotations: {summary: Over 100 sign-ins were refused in ten minutes.}
