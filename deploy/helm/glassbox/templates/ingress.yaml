{{- with .Values.ingress }}
{{- if .enabled }}
{{- $host := (urlParse $.Values.publicUrl).hostname }}
{{- /* ingress-nginx proxies WebSockets by default, but limits a request to 1 MB and 60 s. */}}
{{- $defaults := dict
  "nginx.ingress.kubernetes.io/proxy-body-size" "32m"
  "nginx.ingress.kubernetes.io/proxy-read-timeout" "3600"
  "nginx.ingress.kubernetes.io/backend-protocol" (ternary "HTTP" "HTTPS" (empty $.Values.tlsSecretName)) }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: {{ $.Release.Name }}
  namespace: {{ $.Release.Namespace }}
  labels: {{- include "glassbox.labels" $ | nindent 4 }}
  annotations: {{ mergeOverwrite $defaults .annotations | toJson }}
spec:
  {{- with .className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- with .tlsSecretName }}
  tls:
    - hosts: [{{ quote $host }}]
      secretName: {{ quote . }}
  {{- end }}
  rules:
    - host: {{ quote $host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: {{ $.Release.Name }}
                port:
                  name: http
{{- end }}
{{- end }}
