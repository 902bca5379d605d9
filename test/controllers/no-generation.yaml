# The recording is not of a published controller, but of a stand-in for the many that report a phase and no generation.
# After 1.5 s it copies `spec.text` to a ConfigMap and sets the phase to Ready, or to Failed if the text is empty.
target: Greeting/hello
watch: [greetings.example.com]
steps:
  - name: create
    change: |
      kubectl create -f - <<END
      { apiVersion: example.com/v1, kind: Greeting, metadata: { name: hello }, spec: { text: one } }
      END
    done: test "$(kubectl get configmap hello -o jsonpath={.data.text})" = one
  - name: another text
    change: kubectl patch greeting hello --type=merge -p '{"spec":{"text":"two"}}'
    done: test "$(kubectl get configmap hello -o jsonpath={.data.text})" = two
  - name: an empty text
    change: kubectl patch greeting hello --type=merge -p '{"spec":{"text":""}}'
  - name: recovery
    change: kubectl patch greeting hello --type=merge -p '{"spec":{"text":"three"}}'
    done: test "$(kubectl get configmap hello -o jsonpath={.data.text})" = three
