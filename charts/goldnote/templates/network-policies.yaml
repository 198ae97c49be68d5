{{- define "goldnote.pods" -}}
{matchLabels: {app.kubernetes.io/name: goldnote, app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}}, matchExpressions: [{key: app.kubernetes.io/component, operator: In, values: {{ toJson (last .) }}}]}
{{- end }}
{{- $policy := .Values.networkPolicy }}
{{- if $policy.enabled }}
{{- $workloads := include "goldnote.workloads" . | fromJson }}
{{- $all := append (keys $workloads | sortAlpha) "migrate" }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "goldnote.metadata" (list . "") | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "goldnote.selector" (list . "") | nindent 6 }}
  policyTypes: [Ingress, Egress]
  egress:
    - to: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: kube-system}}}, {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: openshift-dns}}}]
      ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}, {port: 5353, protocol: UDP}]
    {{- /* Each pod's own policy below says who among these may call it. */}}
    - to:
        - podSelector:
            matchLabels: {{- include "goldnote.selector" (list . "") | nindent 14 }}
    {{- range $policy.egress.all }}
    - {{ toJson . }}
    {{- end }}
{{- /* Calls run one way, so a service hears only from those before it, and its own workers. */}}
{{- $callers := list }}
{{- range $service := list "gateway" "ehr" "agreement" "suggest" "ontology" "documents" }}
{{- $own := list }}
{{- range $component, $w := $workloads }}
{{- if eq $w.service $service }}{{ $own = append $own $component }}{{ end }}
{{- end }}
{{- $callers = concat $callers $own }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "goldnote.metadata" (list $ $service) | nindent 2 }}
spec:
  podSelector: {{ include "goldnote.pods" (list $ $own) }}
  policyTypes: [Ingress, Egress]
  egress: {{ get $policy.egress $service | default list | toJson }}
  ingress:
    - ports: [{port: 8000}]
      from:
        {{- if eq $service "gateway" }}
        - podSelector: {{ include "goldnote.pods" (list $ (list "test")) }}
        {{- range $policy.gatewayFrom }}
        - {{ toJson . }}
        {{- end }}
        {{- else }}
        - podSelector: {{ include "goldnote.pods" (list $ $callers) }}
        {{- end }}
    {{- with $policy.metricsFrom }}
    - {ports: [{port: {{ ternary 9090 8000 (eq $service "gateway") }}}], from: {{ toJson . }}}
    {{- end }}
    {{- if and (eq $service "ehr") $.Values.mllp.enabled }}
    {{- if not $policy.mllpFrom }}{{ fail "MLLP has no sign-in: list its senders in networkPolicy.mllpFrom" }}{{ end }}
    - {ports: [{port: {{ $.Values.mllp.port }}}], from: {{ toJson $policy.mllpFrom }}}
    {{- end }}
{{- end }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "goldnote.metadata" (list . "stores") | nindent 2 }}
spec:
  podSelector: {{ include "goldnote.pods" (list . (list "mongodb" "redis")) }}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: 27017}, {port: 6379}]
      from: [{podSelector: {{ include "goldnote.pods" (list . $all) }}}]
    {{- if .Values.autoscaling.keda.enabled }}
    - ports: [{port: 6379}]
      from: [{namespaceSelector: {}, podSelector: {matchLabels: {app: keda-operator}}}]
    {{- end }}
{{- end }}
