{{- $name := include "goldnote.name" . }}
{{- $secrets := dict }}
{{- if not .Values.existingSecret }}
{{- $_ := set $secrets "" (dict
  "secret" (include "goldnote.kept" (list . $name "secret"))
  "admin-password" (include "goldnote.kept" (list . $name "admin-password"))) }}
{{- end }}
{{- if not .Values.mongodb.existingSecret }}
{{- $password := include "goldnote.kept" (list . (printf "%s-mongodb" $name) "password") }}
{{- $_ := set $secrets "mongodb" (dict
  "password" $password
  "url" (printf "mongodb://goldnote:%s@%s-mongodb:27017/?directConnection=true" $password $name)) }}
{{- end }}
{{- if not .Values.redis.existingSecret }}
{{- $password := include "goldnote.kept" (list . (printf "%s-redis" $name) "password") }}
{{- $_ := set $secrets "redis" (dict
  "password" $password
  "address" (printf "%s-redis.%s.svc:6379" $name .Release.Namespace)
  "url" (printf "redis://:%s@%s-redis:6379/0" $password $name)) }}
{{- end }}
{{- range $component, $data := $secrets }}
---
apiVersion: v1
kind: Secret
metadata:
  {{- include "goldnote.metadata" (list $ $component) | nindent 2 }}
  annotations: {helm.sh/resource-policy: keep}
data:
  {{- range $key, $value := $data }}
  {{ $key }}: {{ b64enc $value }}
  {{- end }}
{{- end }}
