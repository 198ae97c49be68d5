apiVersion: v2
name: goldnote
description: Clinical text annotation, with suggestions, ontology mapping and adjudication
type: application
version: 0.1.0
appVersion: "0.1.0"
kubeVersion: ">=1.29.0-0"
