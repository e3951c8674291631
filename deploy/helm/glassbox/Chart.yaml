apiVersion: v2
name: glassbox
description: A self-hosted coding agent that runs each isolated chat in its own pod
type: application
version: 0.1.0
appVersion: 0.1.0
