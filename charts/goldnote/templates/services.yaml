{{- range $name := keys .Values.services | sortAlpha }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "goldnote.metadata" (list $ $name) | nindent 2 }}
spec:
  selector: {{- include "goldnote.selector" (list $ $name) | nindent 4 }}
  ports:
    - name: http
      port: 8000
      targetPort: http
      {{- if and (eq $name "gateway") $.Values.gatewayTlsSecret }}
      appProtocol: https
      {{- end }}
{{- end }}
{{- if .Values.mllp.enabled }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "goldnote.metadata" (list . "mllp") | nindent 2 }}
  annotations: {{ toJson .Values.mllp.annotations }}
spec:
  type: {{ .Values.mllp.serviceType }}
  selector: {{- include "goldnote.selector" (list . "ehr") | nindent 4 }}
  ports:
    - {name: mllp, port: {{ .Values.mllp.port }}, targetPort: mllp}
{{- end }}
