apiVersion: v1
kind: Pod
metadata:
  {{- include "goldnote.metadata" (list . "test") | nindent 2 }}
  annotations:
    helm.sh/hook: test
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  {{- include "goldnote.pod" (list . 10001) | nindent 2 }}
  restartPolicy: Never
  containers:
    - name: ready
      {{- include "goldnote.container" (list . false) | nindent 6 }}
      resources: {{ toJson .Values.defaults.resources }}
      command:
        - python
        - -c
        {{- /* The certificate names the public address, and this call carries nothing. */}}
        - import httpx, sys; answer = httpx.get(sys.argv[1], verify=False, timeout=60); print(answer.text); sys.exit(answer.is_error)
        - {{ if .Values.gatewayTlsSecret }}https{{ else }}http{{ end }}://{{ include "goldnote.name" . }}-gateway:8000/ready
