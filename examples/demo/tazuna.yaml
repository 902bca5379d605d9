apiVersion: tazuna.pepabo.com/v1
kind: Tazuna
spec:
  tests:
    - type: Ready
      timeoutSeconds: 60
      ready:
        resource: { apiVersion: apps/v1, kind: Deployment }
        namespace: demo
        name: web
    - type: WaitUntil
      timeoutSeconds: 60
      waitUntil:
        resource: { apiVersion: demo.example.com/v1, kind: Database }
        namespace: demo
        name: orders
        condition: object.?status.?online.orValue(0) == object.spec.instances
    - type: ExistNonExist
      timeoutSeconds: 60
      existNonExist:
        resource: { apiVersion: apps/v1, kind: Deployment }
        namespace: demo
        name: legacy-web
        shouldExist: false
