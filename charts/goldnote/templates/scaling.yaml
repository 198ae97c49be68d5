{{- $name := include "goldnote.name" . }}
{{- $keda := .Values.autoscaling.keda }}
{{- range $component, $w := include "goldnote.workloads" . | fromJson }}
{{- $self := list $ $component }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "goldnote.metadata" $self | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "goldnote.selector" $self | nindent 6 }}
{{- if and $w.replicas (gt $w.maxReplicas $w.replicas) }}
---
{{- if and $w.queue $keda.enabled }}
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  {{- include "goldnote.metadata" $self | nindent 2 }}
spec:
  scaleTargetRef: {name: {{ $name }}-{{ $component }}}
  minReplicaCount: {{ $w.replicas }}
  maxReplicaCount: {{ $w.maxReplicas }}
  triggers:
    - type: redis
      authenticationRef: {name: {{ $name }}-redis}
      metadata:
        listName: {{ $.Values.env.GOLDNOTE_DATABASE_PREFIX | default "goldnote" }}.{{ $w.queue }}
        listLength: {{ quote $keda.jobsPerWorker }}
        enableTLS: {{ quote $keda.redisTls }}
{{- else }}
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  {{- include "goldnote.metadata" $self | nindent 2 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ $name }}-{{ $component }}}
  minReplicas: {{ $w.replicas }}
  maxReplicas: {{ $w.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ $.Values.autoscaling.cpuPercent }}}
{{- end }}
{{- end }}
{{- end }}
{{- if $keda.enabled }}
---
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  {{- include "goldnote.metadata" (list . "redis") | nindent 2 }}
spec:
  secretTargetRef:
    {{- range list "address" "password" }}
    - {parameter: {{ . }}, name: {{ include "goldnote.storeSecret" (list $ "redis") }}, key: {{ . }}}
    {{- end }}
{{- end }}
