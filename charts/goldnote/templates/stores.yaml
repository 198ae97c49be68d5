{{- $name := include "goldnote.name" . }}
{{- range $store, $port := dict "mongodb" 27017 "redis" 6379 }}
{{- $own := get $.Values $store }}
{{- $self := list $ $store }}
{{- if not $own.existingSecret }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "goldnote.metadata" $self | nindent 2 }}
spec:
  clusterIP: None
  selector: {{- include "goldnote.selector" $self | nindent 4 }}
  ports: [{name: {{ $store }}, port: {{ $port }}}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "goldnote.metadata" $self | nindent 2 }}
spec:
  serviceName: {{ $name }}-{{ $store }}
  replicas: 1
  selector:
    matchLabels: {{- include "goldnote.selector" $self | nindent 6 }}
  template:
    metadata:
      labels: {{- include "goldnote.selector" $self | nindent 8 }}
    spec:
      {{- include "goldnote.pod" (list $ 999) | nindent 6 }}
      volumes: [{name: scratch, emptyDir: {}}]
      containers:
        - name: {{ $store }}
          image: {{ $own.image }}
          {{- include "goldnote.confined" $ | nindent 10 }}
          resources: {{ toJson $own.resources }}
          env:
            {{- include "goldnote.fromSecret" (list "PASSWORD" (printf "%s-%s" $name $store) "password") | nindent 12 }}
            - {name: HOME, value: /tmp}
          command: [sh, -c, {{ $.Files.Get (printf "files/%s.sh" $store) | quote }}]
          {{- if eq $store "redis" }}
          readinessProbe: {tcpSocket: {port: {{ $port }}}}
          volumeMounts: [{name: scratch, mountPath: /tmp}]
          {{- else }}
          readinessProbe:
            exec: {command: [mongosh, --quiet, --eval, {{ $.Files.Get "files/mongodb-ready.js" | quote }}]}
            timeoutSeconds: 15
          volumeMounts: [{name: scratch, mountPath: /tmp}, {name: data, mountPath: /data/db}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        {{- with $own.storageClass }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources: {requests: {storage: {{ $own.storage }}}}
          {{- end }}
{{- end }}
{{- end }}
