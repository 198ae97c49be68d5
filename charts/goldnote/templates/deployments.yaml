{{- range $component, $w := include "goldnote.workloads" . | fromJson }}
{{- $self := list $ $component }}
{{- $gateway := eq $component "gateway" }}
{{- $mllp := and (eq $component "ehr") $.Values.mllp.enabled }}
{{- $tls := ternary $.Values.gatewayTlsSecret (ternary $.Values.mllp.tlsSecret "" $mllp) $gateway }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "goldnote.metadata" $self | nindent 2 }}
spec:
  {{- if or (le $w.maxReplicas $w.replicas) (not $w.replicas) }}
  replicas: {{ $w.replicas }}
  {{- end }}
  selector:
    matchLabels: {{- include "goldnote.selector" $self | nindent 6 }}
  template:
    metadata:
      labels: {{- include "goldnote.selector" $self | nindent 8 }}
    spec:
      {{- include "goldnote.pod" (list $ 10001) | nindent 6 }}
      {{- /* A worker finishes its job if it can; otherwise another resumes it. */}}
      terminationGracePeriodSeconds: {{ if $w.queue }}300{{ else }}30{{ end }}
      nodeSelector: {{ toJson $w.nodeSelector }}
      tolerations: {{ toJson $w.tolerations }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "goldnote.selector" $self | nindent 14 }}
      containers:
        - name: goldnote
          {{- include "goldnote.container" (list $ (eq $component "train-worker")) | nindent 10 }}
          command: [python, -m, goldnote_{{ $w.service }}{{ with $w.queue }}, worker, {{ . }}{{ end }}]
          resources: {{ toJson $w.resources }}
          env:
            {{- include "goldnote.env" $ | nindent 12 }}
            - {name: GOLDNOTE_THREADS, value: {{ $w.threads | quote }}}
            {{- if $w.queue }}
            - {name: GOLDNOTE_WORKER_PULSE, value: /tmp/pulse}
            {{- end }}
            {{- if $gateway }}
            {{- include "goldnote.fromSecret" (list "GOLDNOTE_ADMIN_PASSWORD" (include "goldnote.secretName" $) "admin-password") | nindent 12 }}
            - {name: GOLDNOTE_METRICS_PORT, value: "9090"}
            - {name: GOLDNOTE_PUBLIC_URL, value: {{ include "goldnote.publicUrl" $ | quote }}}
            {{- with $.Values.oidc }}
            - {name: GOLDNOTE_OIDC_ISSUER, value: {{ quote .issuer }}}
            - {name: GOLDNOTE_OIDC_CLIENT_ID, value: {{ quote .clientId }}}
            - {name: GOLDNOTE_OIDC_GROUPS, value: {{ toJson .groups | quote }}}
            {{- with .existingSecret }}
            {{- include "goldnote.fromSecret" (list "GOLDNOTE_OIDC_CLIENT_SECRET" . "client-secret") | nindent 12 }}
            {{- end }}
            {{- end }}
            {{- if $tls }}
            - {name: GOLDNOTE_TLS_CERTIFICATE, value: /etc/goldnote/tls/tls.crt}
            - {name: GOLDNOTE_TLS_KEY, value: /etc/goldnote/tls/tls.key}
            {{- end }}
            {{- end }}
            {{- if $mllp }}
            - {name: GOLDNOTE_MLLP_HOST, value: 0.0.0.0}
            - {name: GOLDNOTE_MLLP_PORT, value: {{ $.Values.mllp.port | quote }}}
            {{- if $tls }}
            - {name: GOLDNOTE_MLLP_CERTIFICATE, value: /etc/goldnote/tls/tls.crt}
            - {name: GOLDNOTE_MLLP_KEY, value: /etc/goldnote/tls/tls.key}
            {{- if $.Values.mllp.clientCertificates }}
            - {name: GOLDNOTE_MLLP_CLIENT_CA, value: /etc/goldnote/tls/ca.crt}
            {{- end }}
            {{- end }}
            {{- end }}
          {{- if $w.queue }}
          startupProbe:
            exec: {command: [test, -e, /tmp/pulse]}
            periodSeconds: 5
            failureThreshold: 120
          livenessProbe:
            exec: {command: [sh, -c, 'test -n "$(find /tmp/pulse -mmin -2)"']}
            periodSeconds: 30
          {{- else }}
          {{- $scheme := ternary "HTTPS" "HTTP" (and $gateway (not (empty $tls))) }}
          ports:
            - {name: http, containerPort: 8000}
            {{- if $gateway }}
            - {name: metrics, containerPort: 9090}
            {{- end }}
            {{- if $mllp }}
            - {name: mllp, containerPort: {{ $.Values.mllp.port }}}
            {{- end }}
          startupProbe:
            httpGet: {path: /health, port: http, scheme: {{ $scheme }}}
            periodSeconds: 2
            failureThreshold: 300
          livenessProbe:
            httpGet: {path: /health, port: http, scheme: {{ $scheme }}}
            timeoutSeconds: 10
            failureThreshold: 6
          readinessProbe:
            {{- /* The gateway's /ready speaks for all services, and it must serve while one is down. */}}
            httpGet: {path: {{ ternary "/health" "/ready" $gateway }}, port: http, scheme: {{ $scheme }}}
            timeoutSeconds: 5
          lifecycle:
            {{- /* Endpoints learn of a deletion a little after the pod does. */}}
            preStop: {exec: {command: [sleep, "5"]}}
          {{- end }}
          volumeMounts:
            - {name: scratch, mountPath: /tmp}
            - {name: ca, mountPath: /etc/goldnote/ca, readOnly: true}
            {{- if $tls }}
            - {name: tls, mountPath: /etc/goldnote/tls, readOnly: true}
            {{- end }}
      volumes:
        - {name: scratch, emptyDir: {sizeLimit: {{ $w.scratch }}}}
        - {{ include "goldnote.caVolume" $ }}
        {{- if $tls }}
        - {name: tls, secret: {secretName: {{ quote $tls }}}}
        {{- end }}
{{- end }}
