# Flux. Ready says that the revision Flux last fetched is applied, which may not be the one that was just pushed.
apiVersion: v1
kind: ConfigMap
metadata:
  name: readiness-flux
  labels:
    resource.yoke.cd/readiness: lua
data:
  Kustomization.kustomize.toolkit.fluxcd.io: &reconciled |
    return function(resource)
      -- A HelmRepository of this type is only an address: nothing reconciles it.
      if resource.kind == "HelmRepository" and resource.spec.type == "oci" then return true, "needs no reconciling" end

      local status, conditions = resource.status or {}, {}
      for _, condition in ipairs(status.conditions or {}) do conditions[condition.type] = condition end
      local ready, reconciling = conditions.Ready, conditions.Reconciling

      -- Suspending leaves the old conditions in place, and may still advance observedGeneration.
      if resource.spec.suspend then return false, "it is suspended" end
      if not ready then return false, "no Ready condition yet" end
      if ready.status ~= "True" then return false, "Ready is " .. ready.status .. ": " .. (ready.message or "") end
      local generation = resource.metadata.generation
      if status.observedGeneration ~= generation or (ready.observedGeneration or generation) ~= generation then
        return false, "Ready is of an older generation"
      end
      if reconciling and reconciling.status == "True" then
        return false, "reconciling: " .. (reconciling.message or "")
      end
      return true, ready.message
    end
  HelmRelease.helm.toolkit.fluxcd.io: *reconciled
  Bucket.source.toolkit.fluxcd.io: *reconciled
  GitRepository.source.toolkit.fluxcd.io: *reconciled
  HelmChart.source.toolkit.fluxcd.io: *reconciled
  HelmRepository.source.toolkit.fluxcd.io: *reconciled
  OCIRepository.source.toolkit.fluxcd.io: *reconciled
