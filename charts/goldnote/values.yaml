image:
  repository: goldnote/service
  # The train worker's image, the only one with PyTorch.
  trainingRepository: goldnote/training
  # Defaults to the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# The address that people type, such as https://goldnote.example.org. Defaults to the route's host.
publicUrl: ""

# A Secret with the keys `secret` (32 characters or more) and `admin-password`. Without one, the
# chart generates both once, and keeps them through upgrades and uninstalls.
existingSecret: ""

# Further GOLDNOTE_… and OTEL_… variables for every process; see docs/settings.md.
env: {}

# A Secret whose ca.crt signs the certificates of the stores, the identity provider and the EHR.
# It is mounted at /etc/goldnote/ca/ca.crt.
caSecret: ""

mongodb:
  # A Secret whose `url` names a replica set. Without one, a single node runs for a trial.
  existingSecret: ""
  image: mongo:8.0
  storage: 50Gi
  storageClass: ""
  resources:
    requests: {cpu: 500m, memory: 2Gi}
    limits: {memory: 4Gi}

redis:
  # A Secret with a `url`. For KEDA it also needs `address` (host:port) and `password`.
  existingSecret: ""
  image: redis:8
  resources:
    requests: {cpu: 50m, memory: 64Mi}
    limits: {memory: 256Mi}

# Each service and worker starts from `defaults`.
defaults:
  replicas: 2
  # Above `replicas`, this turns autoscaling on: by CPU, or for workers by queue length with KEDA.
  maxReplicas: 6
  # onnxruntime and PyTorch cannot see a container's CPU limit.
  threads: 1
  resources:
    requests: {cpu: 100m, memory: 256Mi}
    limits: {memory: 1Gi}
  scratch: 20Gi
  nodeSelector: {}
  tolerations: []

services:
  gateway: {}
  documents:
    resources: {limits: {memory: 2Gi}}
  agreement:
    resources: {limits: {memory: 4Gi}}
  ehr:
    resources: {limits: {memory: 2Gi}}
  suggest:
    threads: 2
    resources: {requests: {cpu: "1", memory: 1Gi}, limits: {memory: 4Gi}}
  ontology:
    threads: 2
    resources: {requests: {cpu: 500m, memory: 1Gi}, limits: {memory: 6Gi}}

# One Deployment for each queue.
workers:
  documents:
    service: documents
    resources: {requests: {cpu: 500m}, limits: {memory: 4Gi}}
  agreement:
    service: agreement
    replicas: 1
    resources: {limits: {memory: 4Gi}}
  ehr:
    service: ehr
    replicas: 1
    resources: {limits: {memory: 2Gi}}
  suggest:
    service: suggest
    replicas: 1
    resources: {requests: {cpu: "1", memory: 1Gi}, limits: {memory: 4Gi}}
  ontology:
    service: ontology
    replicas: 1
    threads: 2
    resources: {requests: {cpu: 500m, memory: 1Gi}, limits: {memory: 8Gi}}
  train:
    service: suggest
    replicas: 1
    maxReplicas: 2
    threads: 2
    resources: {requests: {cpu: "2", memory: 3Gi}, limits: {memory: 8Gi}}

autoscaling:
  cpuPercent: 80
  keda:
    enabled: false
    jobsPerWorker: 2
    redisTls: false

# TLS between the ingress controller and the gateway: a kubernetes.io/tls Secret.
gatewayTlsSecret: ""

ingress:
  enabled: false
  host: ""
  className: ""
  tlsSecret: ""
  annotations: {}

# A Gateway API route. The Gateway's listener holds the certificate.
route:
  enabled: false
  host: ""
  parentRefs: []

mllp:
  enabled: false
  port: 2575
  serviceType: ClusterIP
  annotations: {}
  # A kubernetes.io/tls Secret. With clientCertificates, its ca.crt must sign the senders'.
  tlsSecret: ""
  clientCertificates: false

oidc:
  issuer: ""
  clientId: goldnote
  # A Secret with the key `client-secret`.
  existingSecret: ""
  # A group, and what it grants: admin, or PROJECT:ROLE.
  groups: {}

networkPolicy:
  enabled: true
  # NetworkPolicy peers that may reach the gateway, the MLLP port and the metrics.
  gatewayFrom: [{namespaceSelector: {}}]
  mllpFrom: []
  metricsFrom: []
  # NetworkPolicy egress rules. Nothing but DNS leaves the release unless it is listed.
  egress:
    # For every pod: existing stores, and a trace collector.
    all: []
    # The identity provider.
    gateway: []
    # FHIR servers and webhook receivers.
    ehr: []
    # The UMLS licence check.
    ontology: []

monitoring:
  # A PodMonitor and alerts, for the Prometheus operator.
  prometheus: false
  # A ConfigMap that Grafana's sidecar picks up.
  dashboard: false
  labels: {}
