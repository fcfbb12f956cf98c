apiVersion: v2
name: taintview
description: A dashboard for Kubernetes taints and tolerations
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.25.0-0"
keywords: [taints, tolerations, scheduling, dashboard]
