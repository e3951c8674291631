import type { ErrorTranslations, KUBERNETES_ERRORS } from "@glassbox/protocol";

const POD_REPLACEMENT = "下一步会使用新的 Pod，其中包含所有已完成步骤的文件。";

export const kubernetesErrors: ErrorTranslations<typeof KUBERNETES_ERRORS> = {
  kubernetes_config_missing: () =>
    "尚未配置 Kubernetes 集群。请设置 KUBECONFIG，或在带有服务账号的 Pod 中运行 Glassbox。",
  kubernetes_config_invalid: ({ reason }) => `无法加载 Kubernetes 配置。请检查 KUBECONFIG。${reason}`,
  kubernetes_pod_file_invalid: ({ path, reason }) => `GLASSBOX_KUBERNETES_POD_FILE（${path}）无效：${reason}`,
  kubernetes_unreachable: ({ server, reason }) =>
    `无法连接 Kubernetes API 服务器 ${server}，它可能正在重启（${reason}）。请稍后重试。`,
  kubernetes_unauthorized: () => "Kubernetes API 服务器拒绝了 Glassbox 的凭据，凭据可能已过期。",
  kubernetes_permission_missing: ({ permissions, namespace }) =>
    `Glassbox 在 Kubernetes 命名空间 ${namespace} 中缺少权限：${permissions.join("、")}。请将其添加到角色中。`,
  kubernetes_quota_exceeded: ({ namespace, reason }) =>
    `Kubernetes 命名空间 ${namespace} 的资源配额已满。请等待空闲的 Pod 被释放，或提高配额。${reason}`,
  kubernetes_request_rejected: ({ action, reason }) => `Kubernetes 拒绝了请求（${action}）：${reason}`,
  kubernetes_network_policy_invalid: ({ name, namespace }) =>
    `命名空间 ${namespace} 中的 NetworkPolicy ${name} 必须拒绝 Glassbox Pod 的所有流量，因此没有启动 Pod。请移除其规则，或将其删除。`,
  kubernetes_image_pull_failed: ({ image, reason }) =>
    `Kubernetes 无法拉取镜像 ${image}。请检查镜像名称，以及 Pod 配置文件中的 imagePullSecrets。${reason}`,
  kubernetes_image_unusable: ({ image, minVersion, reason }) =>
    `镜像 ${image} 必须包含 Node.js ${minVersion} 或更高版本、bash 和 git。${reason}`,
  kubernetes_binaries_unavailable: ({ architecture, reason }) =>
    `npm 无法下载适用于 Pod 架构（${architecture}）的 ripgrep 和 node-pty。${reason}`,
  kubernetes_upload_failed: ({ pod, reason }) => `无法将运行器复制到 Pod ${pod}。${reason}`,
  kubernetes_pod_start_timed_out: ({ pod, seconds, reason }) => `Pod ${pod} 未能在 ${seconds} 秒内启动。${reason}`,
  kubernetes_pod_deleted: ({ pod }) => `Pod ${pod} 已被删除。${POD_REPLACEMENT}`,
  kubernetes_pod_evicted: ({ pod, reason }) => `Pod ${pod} 已被驱逐（${reason}）。${POD_REPLACEMENT}`,
  kubernetes_pod_out_of_memory: ({ pod, container }) =>
    `Pod ${pod} 的容器 ${container} 超出了内存上限。${POD_REPLACEMENT}`,
  kubernetes_pod_failed: ({ pod, reason }) => `Pod ${pod} 已停止（${reason}）。${POD_REPLACEMENT}`,
  kubernetes_pod_released: ({ pod }) => `Glassbox 已释放 Pod ${pod}。`,
  kubernetes_stream_dropped: ({ pod }) =>
    `与 Pod ${pod} 的连接已中断，原因是网络故障或 Kubernetes API 服务器重启。下一步会重新连接。`,
  kubernetes_local_sandbox_unavailable: () =>
    "此服务器没有本地沙箱，因此无法在工作区中直接运行任何内容。请新建隔离对话，它会在 Pod 中运行。",
};
