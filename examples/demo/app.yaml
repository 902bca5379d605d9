# What is being deployed: a Deployment and a Service, which have built-in rules, and a custom resource, which has none.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: demo
spec:
  replicas: 2
  selector:
    matchLabels: { app: web }
  template:
    metadata:
      labels: { app: web }
    spec:
      containers:
        - name: web
          image: nginx:1.29
---
apiVersion: v1
kind: Service
metadata:
  name: web
  namespace: demo
spec:
  selector: { app: web }
  ports: [{ port: 80 }]
---
apiVersion: demo.example.com/v1
kind: Database
metadata:
  name: orders
  namespace: demo
spec:
  instances: 2
