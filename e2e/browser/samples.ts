/** What people paste, in the forms that they paste it. */

export const PODS_AFTER_REBOOT = `admin@vault[~]$ sudo k3s kubectl get pods -A
NAMESPACE      NAME                          READY   STATUS            RESTARTS      AGE
ix-photos      photos-5c9d8f7b64-4kq2m       0/1     TaintToleration   0             21d
ix-photos      photos-5c9d8f7b64-zt7vb       1/1     Running           1 (40m ago)   3h
ix-wiki        wiki-postgres-2               0/1     TaintToleration   0             21d
kube-system    coredns-59b4f5bbd5-w8d4n      1/1     Running           0             3h
kube-system    helm-install-ingress-9bq5x    0/1     Completed         0             90d
`;

export const DESCRIBED_NODE = `$ kubectl describe node render-1
Name:               render-1
Roles:              <none>
Labels:             kubernetes.io/hostname=render-1
                    kubernetes.io/os=linux
Taints:             team=film:NoExecute
                    amd.com/gpu=yes:NoSchedule
Unschedulable:      false
`;

export const DESCRIBED_POD = `$ kubectl describe pod encoder
Name:             encoder
Namespace:        studio
Node:             <none>
Status:           Pending
Node-Selectors:   <none>
Tolerations:      amd.com/gpu=installed:NoSchedule
                  node.kubernetes.io/not-ready:NoExecute op=Exists for 300s
                  node.kubernetes.io/unreachable:NoExecute op=Exists for 300s
                  team=film:NoExecute
Events:           <none>
`;

/** The list on line 6 belongs in the template, and the value on line 27 needs quotes. */
export const MISTAKEN_MANIFESTS = `apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: misplaced
spec:
  tolerations:
    - key: team
      operator: Exists
  serviceName: misplaced
  selector:
    matchLabels: { app: misplaced }
  template:
    metadata:
      labels: { app: misplaced }
    spec:
      containers:
        - { name: db, image: db }
---
apiVersion: v1
kind: Pod
metadata:
  name: boolean
spec:
  tolerations:
    - key: spot
      effect: NoSchedule
      value: false
  containers:
    - { name: job, image: job }
`;

export const FAILED_SCHEDULING =
  'Warning  FailedScheduling  2m  default-scheduler  0/5 nodes are available: ' +
  '2 node(s) had untolerated taint {team: film}, 3 Insufficient memory. ' +
  'preemption: 0/5 nodes are available: 2 Preemption is not helpful for scheduling, ' +
  '3 No preemption victims found for incoming pod.';

export const BROKEN_YAML = `apiVersion: v1
kind: Pod
metadata:
  name: broken
  name: twice
spec: [
`;
