apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}
  namespace: {{ .Release.Namespace }}
  labels: {{- include "glassbox.labels" . | nindent 4 }}
  annotations: {{ toJson .Values.service.annotations }}
spec:
  type: {{ .Values.service.type }}
  {{- if ne .Values.service.type "ClusterIP" }}
  # Keeps the client's address, which the rate limits and the log use.
  externalTrafficPolicy: Local
  {{- end }}
  selector: {{- include "glassbox.labels" . | nindent 4 }}
  ports:
    - { name: http, port: {{ .Values.service.port }}, targetPort: http }
    {{- range $index := until (int .Values.previews.portCount) }}
    - { name: preview-{{ $index }}, port: {{ add $.Values.previews.firstPort $index }} }
    {{- end }}
