apiVersion: v1
kind: ConfigMap
metadata: { name: readiness, labels: { resource.yoke.cd/readiness: lua } }
data: { Widget.example.com: 'return function(w) return true, "size " .. w.spec.size end' }
