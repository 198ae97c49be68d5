apiVersion: batch/v1
kind: Job
metadata:
  {{- include "goldnote.metadata" (list . "migrate") | nindent 2 }}
  annotations:
    helm.sh/hook: pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 2
  template:
    metadata:
      labels: {{- include "goldnote.selector" (list . "migrate") | nindent 8 }}
    spec:
      {{- include "goldnote.pod" (list . 10001) | nindent 6 }}
      restartPolicy: Never
      volumes: [{name: scratch, emptyDir: {}}, {{ include "goldnote.caVolume" . }}]
      containers:
        {{- range $service := keys .Values.services | sortAlpha }}
        - name: {{ $service }}
          {{- include "goldnote.container" (list $ false) | nindent 10 }}
          command: [python, -m, goldnote_{{ $service }}, migrate]
          resources: {{ toJson $.Values.defaults.resources }}
          env: {{- include "goldnote.env" $ | nindent 12 }}
          volumeMounts:
            - {name: scratch, mountPath: /tmp}
            - {name: ca, mountPath: /etc/goldnote/ca, readOnly: true}
        {{- end }}
