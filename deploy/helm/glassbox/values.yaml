# Required: the image that you built from the Dockerfile, with its tag.
image: ""
imagePullPolicy: IfNotPresent
imagePullSecrets: []

# Required: the address at which users open Glassbox, such as https://glassbox.example.com.
publicUrl: ""

# An existing Secret whose keys become variables, such as OPENAI_API_KEY, GLASSBOX_OIDC_CLIENT_SECRET and
# GLASSBOX_METRICS_TOKEN.
secretName: ""
# Variables that are not secret, such as OPENAI_MODEL and GLASSBOX_OIDC_ISSUER.
env: {}

# Git URLs by name. Each is cloned into /data/workspaces/NAME unless that exists. The first by name is opened at startup.
workspaces: {}

persistence:
  size: 20Gi
  # SQLite needs a block device or a local disk, not NFS.
  storageClassName: ""
  existingClaim: ""

service:
  type: ClusterIP
  port: 4700
  annotations: {}

# An existing kubernetes.io/tls Secret, with which the server and its previews serve HTTPS themselves.
tlsSecretName: ""

ingress:
  enabled: false
  className: ""
  tlsSecretName: ""
  annotations: {}
  # The number of proxies that add to X-Forwarded-For, including the ingress controller.
  proxyHops: 1

# Each running preview takes one of these ports, at the host of publicUrl.
previews:
  firstPort: 4710
  portCount: 20

runners:
  # Default: the release's namespace followed by -runners. It must differ from the release's namespace.
  namespace: ""
  createNamespace: true
  image: docker.io/library/node:26
  # The image of the pods in which `browse` runs Chromium. Default: the server's image.
  browserImage: ""
  warmPods: 2
  # The content of GLASSBOX_KUBERNETES_POD_FILE, such as resources and nodeSelector. The Secrets of its
  # imagePullSecrets must be in the runners' namespace.
  pod: {}

resources:
  requests:
    cpu: 500m
    memory: 1Gi
  limits:
    memory: 4Gi

podAnnotations: {}
nodeSelector: {}
tolerations: []
hostAliases: []
