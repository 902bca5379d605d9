# Needs cert-manager, and openssl on this machine.
target: Certificate/web
watch: [certificates.cert-manager.io, issuers.cert-manager.io]
steps:
  - name: create
    change: |
      kubectl create -f - <<END
      apiVersion: cert-manager.io/v1
      kind: Issuer
      metadata: { name: self }
      spec: { selfSigned: {} }
      ---
      apiVersion: cert-manager.io/v1
      kind: Certificate
      metadata: { name: web }
      spec:
        secretName: web
        dnsNames: [a.example.com]
        issuerRef: { name: self }
        privateKey: { rotationPolicy: Always, size: 2048 }
      END
      echo "kubectl get secret web -o jsonpath='{.data.tls\.crt}' | base64 -d | openssl x509 -noout -text" >issued
    done: sh issued | grep a.example.com
  - name: a longer key
    change: kubectl patch certificate web --type=merge -p '{"spec":{"privateKey":{"size":4096}}}'
    done: sh issued | grep '4096 bit'
  - name: an issuer that does not exist
    change: kubectl patch certificate web --type=merge -p '{"spec":{"issuerRef":{"name":"typo"}}}'
  - name: recovery, with another name
    change: kubectl patch certificate web --type=merge -p '{"spec":{"issuerRef":{"name":"self"},"dnsNames":["b.example.com"]}}'
    done: sh issued | grep b.example.com
  - name: another key, with the issuer gone
    change: |
      kubectl delete issuer self
      kubectl patch certificate web --type=merge -p '{"spec":{"privateKey":{"algorithm":"ECDSA","size":256}}}'
