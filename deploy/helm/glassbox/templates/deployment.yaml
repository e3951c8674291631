{{- $scheme := ternary "HTTP" "HTTPS" (empty .Values.tlsSecretName) }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
  namespace: {{ .Release.Namespace }}
  labels: {{- include "glassbox.labels" . | nindent 4 }}
spec:
  # Only one server can use a home, so the old pod ends before the new one starts.
  replicas: 1
  strategy:
    type: Recreate
  selector:
    matchLabels: {{- include "glassbox.labels" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "glassbox.labels" . | nindent 8 }}
      annotations:
        checksum/runner-pod: {{ toJson .Values.runners.pod | sha256sum | quote }}
        {{- with .Values.podAnnotations }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
    spec:
      serviceAccountName: {{ .Release.Name }}
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      imagePullSecrets: {{ toJson .Values.imagePullSecrets }}
      nodeSelector: {{ toJson .Values.nodeSelector }}
      tolerations: {{ toJson .Values.tolerations }}
      hostAliases: {{ toJson .Values.hostAliases }}
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        # The default would change the mode of every file on the volume at each start.
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      {{- if .Values.workspaces }}
      initContainers:
        - name: clone
          {{- include "glassbox.container" . | nindent 10 }}
          # A clone is renamed once it is complete, so that an interrupted one starts again.
          command:
            - sh
            - -euc
            - |
              mkdir -p /data/workspaces && cd /data/workspaces
              while [ $# -gt 0 ]; do
                if [ ! -e "$1" ]; then rm -rf .clone; git clone -- "$2" .clone; mv .clone "$1"; fi
                shift 2
              done
            - clone
          args:
            {{- range $name, $url := .Values.workspaces }}
            - {{ quote $name }}
            - {{ quote $url }}
            {{- end }}
      {{- end }}
      containers:
        - name: server
          {{- include "glassbox.container" . | nindent 10 }}
          args:
            - --lan
            - --no-open
            - --no-link
            {{- with .Values.workspaces }}
            - /data/workspaces/{{ keys . | sortAlpha | first }}
            {{- end }}
          ports:
            - { name: http, containerPort: 4700 }
          startupProbe:
            httpGet: { path: /livez, port: http, scheme: {{ $scheme }} }
            periodSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: { path: /livez, port: http, scheme: {{ $scheme }} }
            timeoutSeconds: 10
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: http, scheme: {{ $scheme }} }
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 6
      volumes:
        - name: data
          persistentVolumeClaim:
            claimName: {{ .Values.persistence.existingClaim | default .Release.Name }}
        - name: tmp
          emptyDir: {}
        - name: runner-pod
          configMap:
            name: {{ .Release.Name }}-runner-pod
        {{- with .Values.tlsSecretName }}
        - name: tls
          secret:
            secretName: {{ quote . }}
        {{- end }}
