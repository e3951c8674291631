{{- $namespace := include "glassbox.runnerNamespace" . }}
{{- if .Values.runners.createNamespace }}
apiVersion: v1
kind: Namespace
metadata:
  name: {{ $namespace }}
  labels:
    {{- include "glassbox.labels" . | nindent 4 }}
    # Without this, permission to create pods would include privileged ones.
    pod-security.kubernetes.io/enforce: restricted
---
{{- end }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: glassbox-runners
  namespace: {{ $namespace }}
  labels: {{- include "glassbox.labels" . | nindent 4 }}
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
