# All that idgen.lease.store=kubernetes needs. Give the pods "serviceAccountName: idgen".
apiVersion: v1
kind: ServiceAccount
metadata:
  name: idgen
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: idgen-leases
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, list, create, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: idgen-leases
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: idgen-leases}
subjects: [{kind: ServiceAccount, name: idgen}]
