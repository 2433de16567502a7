# orders-3 gets machine ID 3. A record in the database keeps a second pod from using it.
apiVersion: v1
kind: Service
metadata:
  name: orders
spec:
  clusterIP: None
  selector: {app: orders}
  ports: [{name: http, port: 8080}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: orders
spec:
  serviceName: orders
  replicas: 3
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app: orders}
  template:
    metadata:
      labels: {app: orders}
    spec:
      containers:
        - name: app
          image: sample-app:0.3.0
          ports: [{name: http, containerPort: 8080}]
          env:
            - {name: IDGEN_MACHINEID_SOURCE, value: statefulset}
            # HOSTNAME is unsuitable, because with hostNetwork it is the node's name.
            - name: POD_NAME
              valueFrom: {fieldRef: {fieldPath: metadata.name}}
            - name: POD_INDEX
              valueFrom: {fieldRef: {fieldPath: "metadata.labels['apps.kubernetes.io/pod-index']"}}
            - {name: SPRING_PROFILES_ACTIVE, value: postgres}
            - {name: SPRING_DATASOURCE_URL, value: "jdbc:postgresql://postgres/postgres"}
            - name: SPRING_DATASOURCE_PASSWORD
              valueFrom: {secretKeyRef: {name: postgres, key: password}}
          readinessProbe:
            httpGet: {path: /actuator/health/readiness, port: http}
