publicUrl: https://goldnote.example.org
caSecret: hospital-ca
gatewayTlsSecret: gateway-tls
env: {GOLDNOTE_IDLE_MINUTES: 15}
ingress: {enabled: true, host: goldnote.example.org, className: main, tlsSecret: site-tls}
mllp: {enabled: true, tlsSecret: mllp-tls, clientCertificates: true}
oidc:
  issuer: https://id.example.org
  existingSecret: oidc
  groups: {it: [admin], neurology: ["letters:annotator"]}
networkPolicy:
  mllpFrom: [{ipBlock: {cidr: 192.0.2.0/24}}]
  metricsFrom: [{namespaceSelector: {matchLabels: {team: monitoring}}}]
  egress:
    ehr: [{to: [{ipBlock: {cidr: 192.0.2.7/32}}], ports: [{port: 443}]}]
monitoring: {dashboard: true}
