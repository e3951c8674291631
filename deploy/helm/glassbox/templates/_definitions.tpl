{{- define "glassbox.labels" -}}
app.kubernetes.io/name: glassbox
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "glassbox.runnerNamespace" -}}
{{- $namespace := .Values.runners.namespace | default (printf "%s-runners" .Release.Namespace) }}
{{- if eq $namespace .Release.Namespace }}
{{- fail "runners.namespace must differ from the release's namespace, where a pod could mount the server's Secret and volume." }}
{{- end }}
{{- $namespace }}
{{- end }}

{{/* The fields that the server's container shares with those that clone the workspaces. */}}
{{- define "glassbox.container" -}}
image: {{ .Values.image | quote }}
imagePullPolicy: {{ .Values.imagePullPolicy }}
resources: {{ toJson .Values.resources }}
env:
  {{- range $name, $value := include "glassbox.variables" . | fromJson }}
  - name: {{ quote $name }}
    {{- /* toJson prints a large number without an exponent. */}}
    value: {{ ternary $value (toJson $value) (kindIs "string" $value) | quote }}
  {{- end }}
{{- with .Values.secretName }}
envFrom:
  - secretRef:
      name: {{ quote . }}
{{- end }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities:
    drop: [ALL]
volumeMounts:
  - { name: data, mountPath: /data }
  - { name: tmp, mountPath: /tmp }
  - { name: runner-pod, mountPath: /etc/glassbox/runners, readOnly: true }
  {{- if .Values.tlsSecretName }}
  - { name: tls, mountPath: /etc/glassbox/tls, readOnly: true }
  {{- end }}
{{- end }}

{{/* The variables that the chart derives from its values, as JSON. */}}
{{- define "glassbox.variables" -}}
{{- $previews := .Values.previews }}
{{- $variables := dict
  "GLASSBOX_PUBLIC_URL" .Values.publicUrl
  "GLASSBOX_PREVIEW_PORTS" (printf "%d-%d" (int $previews.firstPort) (add $previews.firstPort $previews.portCount -1))
  "GLASSBOX_SANDBOX" "kubernetes"
  "GLASSBOX_CONTAINER_IMAGE" .Values.runners.image
  "GLASSBOX_KUBERNETES_BROWSER_IMAGE" (.Values.runners.browserImage | default .Values.image)
  "GLASSBOX_KUBERNETES_NAMESPACE" (include "glassbox.runnerNamespace" .)
  "GLASSBOX_KUBERNETES_WARM_PODS" .Values.runners.warmPods
  "GLASSBOX_KUBERNETES_POD_FILE" "/etc/glassbox/runners/pod.yaml" }}
{{- if .Values.ingress.enabled }}
{{- $_ := set $variables "GLASSBOX_PROXY_HOPS" .Values.ingress.proxyHops }}
{{- end }}
{{- if .Values.tlsSecretName }}
{{- $_ := set $variables "GLASSBOX_TLS" "/etc/glassbox/tls/tls.crt,/etc/glassbox/tls/tls.key" }}
{{- end }}
{{- range $name, $value := .Values.env }}
{{- if hasKey $variables $name }}
{{- fail (printf "env.%s is derived from the chart's other values. Set those instead." $name) }}
{{- end }}
{{- $_ := set $variables $name $value }}
{{- end }}
{{- toJson $variables }}
{{- end }}
