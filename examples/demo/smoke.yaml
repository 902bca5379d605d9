# Run with --var SHA=…: it passes once every Pod behind the Service reports that commit.
tests:
  - name: the new version answers
    type: HTTP
    timeoutSeconds: 60
    http:
      service: web
      namespace: demo
      path: /version
      condition: response.json.commit == vars.SHA
