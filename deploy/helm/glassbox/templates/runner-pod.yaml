apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-runner-pod
  namespace: {{ .Release.Namespace }}
  labels: {{- include "glassbox.labels" . | nindent 4 }}
data:
  pod.yaml: {{ toYaml .Values.runners.pod | quote }}
