# Each pod leases a machine ID from Redis.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
spec:
  replicas: 3
  selector:
    matchLabels: {app: shop}
  template:
    metadata:
      labels: {app: shop}
    spec:
      containers:
        - name: app
          image: sample-app:0.3.0
          ports: [{name: http, containerPort: 8080}]
          env:
            - name: POD_NAME
              valueFrom: {fieldRef: {fieldPath: metadata.name}}
            - {name: SPRING_PROFILES_ACTIVE, value: "postgres,redis"}
            - {name: SPRING_DATA_REDIS_HOST, value: redis}
            - {name: SPRING_DATASOURCE_URL, value: "jdbc:postgresql://postgres/postgres"}
            - name: SPRING_DATASOURCE_PASSWORD
              valueFrom: {secretKeyRef: {name: postgres, key: password}}
          readinessProbe:
            httpGet: {path: /actuator/health/readiness, port: http}
