# External Secrets Operator.
apiVersion: v1
kind: ConfigMap
metadata:
  name: readiness-external-secrets-stores
  labels:
    resource.yoke.cd/readiness: conditions
data:
  ClusterSecretStore.external-secrets.io: Ready
  SecretStore.external-secrets.io: Ready
---
# Ready has no observedGeneration here. The generation that was synced is the first part of syncedResourceVersion.
apiVersion: v1
kind: ConfigMap
metadata:
  name: readiness-external-secrets
  labels:
    resource.yoke.cd/readiness: lua
data:
  ExternalSecret.external-secrets.io: |
    return function(secret)
      local status, spec, ready = secret.status or {}, secret.spec, nil
      for _, condition in ipairs(status.conditions or {}) do
        if condition.type == "Ready" then ready = condition end
      end
      if not ready then return false, "no Ready condition yet" end
      if ready.status ~= "True" then return false, "Ready is " .. ready.status .. ": " .. (ready.message or "") end

      -- Ready stays True when there is no Secret to merge into, and when the Secret was deleted for want of data.
      local reason = ready.reason or ""
      if reason:find("Missing$") or reason:find("Deleted$") then return false, reason .. ": " .. (ready.message or "") end

      -- One that is synced only once keeps its first generation for good.
      local hasNoInterval = spec.refreshInterval and not spec.refreshInterval:find("[1-9]")
      local syncsOnce = spec.refreshPolicy == "CreatedOnce" or (spec.refreshPolicy ~= "OnChange" and hasNoInterval)
      local synced = tonumber((status.syncedResourceVersion or ""):match("^%d+") or "")
      if not syncsOnce and synced ~= secret.metadata.generation then
        return false, "what is synced is an older generation"
      end
      return true, "synced"
    end
