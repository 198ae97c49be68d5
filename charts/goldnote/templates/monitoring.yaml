{{- if .Values.monitoring.prometheus }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  {{- include "goldnote.metadata" (list . "") | nindent 2 }}
spec:
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels: {{- include "goldnote.selector" (list . "") | nindent 6 }}
  podMetricsEndpoints:
    {{- range $port, $action := dict "metrics" "keep" "http" "drop" }}
    - port: {{ $port }}
      relabelings:
        - {sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_component], targetLabel: service}
        - {sourceLabels: [service], regex: gateway, action: {{ $action }}}
    {{- end }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "goldnote.metadata" (list . "") | nindent 2 }}
spec: {{- .Files.Get "files/alerts.yaml" | nindent 2 }}
{{- end }}
{{- if .Values.monitoring.dashboard }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "goldnote.metadata" (list . "dashboard") | nindent 2 }}
    grafana_dashboard: "1"
data:
  goldnote.json: {{ .Files.Get "files/dashboard.json" | quote }}
{{- end }}
