{{- define "goldnote.name" -}}
{{ ternary .Release.Name (printf "%s-goldnote" .Release.Name) (contains "goldnote" .Release.Name) | trunc 40 | trimSuffix "-" }}
{{- end }}

{{/* These take (list $ component). */}}
{{- define "goldnote.selector" -}}
app.kubernetes.io/name: goldnote
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
{{- with last . }}
app.kubernetes.io/component: {{ . }}
{{- end }}
{{- end }}

{{- define "goldnote.metadata" -}}
name: {{ include "goldnote.name" (first .) }}{{ with last . }}-{{ . }}{{ end }}
labels:
  {{- include "goldnote.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ (first .).Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ (first .).Release.Service }}
  {{- with (first .).Values.monitoring.labels }}{{ toYaml . | nindent 2 }}{{ end }}
{{- end }}

{{/* Every service and worker by component name, with the defaults filled in. */}}
{{- define "goldnote.workloads" -}}
{{- $all := dict }}
{{- range $name, $own := .Values.services }}
{{- $_ := set $all $name (mergeOverwrite (deepCopy $.Values.defaults) $own (dict "service" $name)) }}
{{- end }}
{{- range $queue, $own := .Values.workers }}
{{- $_ := set $all (printf "%s-worker" $queue) (mergeOverwrite (deepCopy $.Values.defaults) $own (dict "queue" $queue)) }}
{{- end }}
{{- toJson $all }}
{{- end }}

{{/* The restricted Pod Security profile. Takes (list $ user). */}}
{{- define "goldnote.pod" -}}
automountServiceAccountToken: false
{{- /* Links would set GOLDNOTE_MLLP_PORT and the like to addresses. */}}
enableServiceLinks: false
imagePullSecrets: {{ toJson (first .).Values.image.pullSecrets }}
securityContext:
  runAsNonRoot: true
  runAsUser: {{ last . }}
  runAsGroup: {{ last . }}
  fsGroup: {{ last . }}
  seccompProfile: {type: RuntimeDefault}
{{- end }}

{{- define "goldnote.confined" -}}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}

{{/* Takes (list $ training). */}}
{{- define "goldnote.container" -}}
{{- $image := (first .).Values.image -}}
image: "{{ ternary $image.trainingRepository $image.repository (last .) }}:{{ $image.tag | default (first .).Chart.AppVersion }}"
imagePullPolicy: {{ $image.pullPolicy }}
{{ include "goldnote.confined" . }}
{{- end }}

{{/* Takes (list variable secret key). */}}
{{- define "goldnote.fromSecret" -}}
- name: {{ index . 0 }}
  valueFrom: {secretKeyRef: {name: {{ index . 1 | quote }}, key: {{ index . 2 }}}}
{{- end }}

{{- define "goldnote.secretName" -}}
{{ .Values.existingSecret | default (include "goldnote.name" .) }}
{{- end }}

{{/* Takes (list $ store). */}}
{{- define "goldnote.storeSecret" -}}
{{ (get (first .).Values (last .)).existingSecret | default (printf "%s-%s" (include "goldnote.name" (first .)) (last .)) }}
{{- end }}

{{- define "goldnote.env" -}}
{{ include "goldnote.fromSecret" (list "GOLDNOTE_SECRET" (include "goldnote.secretName" .) "secret") }}
{{ include "goldnote.fromSecret" (list "GOLDNOTE_MONGO_URL" (include "goldnote.storeSecret" (list . "mongodb")) "url") }}
{{ include "goldnote.fromSecret" (list "GOLDNOTE_REDIS_URL" (include "goldnote.storeSecret" (list . "redis")) "url") }}
- {name: GOLDNOTE_HOST, value: 0.0.0.0}
- {name: GOLDNOTE_PORT, value: "8000"}
- {name: GOLDNOTE_CACHE, value: /tmp/cache}
{{- range $name := without (keys .Values.services | sortAlpha) "gateway" }}
- {name: GOLDNOTE_{{ upper $name }}_URL, value: "http://{{ include "goldnote.name" $ }}-{{ $name }}:8000"}
{{- end }}
{{- if .Values.caSecret }}
- {name: SSL_CERT_FILE, value: /etc/goldnote/ca/ca.crt}
{{- end }}
{{- range $name, $value := .Values.env }}
- {name: {{ $name | quote }}, value: {{ $value | toString | quote }}}
{{- end }}
{{- end }}

{{- define "goldnote.publicUrl" -}}
{{- $host := .Values.route.host | default .Values.ingress.host -}}
{{ .Values.publicUrl | default (ternary (printf "https://%s" $host) "" (not (empty $host))) }}
{{- end }}

{{/* A generated value that survives upgrades. Takes (list $ secret key). */}}
{{- define "goldnote.kept" -}}
{{- $old := lookup "v1" "Secret" (first .).Release.Namespace (index . 1) -}}
{{ dig "data" (last .) "" $old | b64dec | default (randAlphaNum 48) }}
{{- end }}

{{- define "goldnote.caVolume" -}}
{name: ca, {{ with .Values.caSecret }}secret: {secretName: {{ quote . }}}{{ else }}emptyDir: {}{{ end }}}
{{- end }}
