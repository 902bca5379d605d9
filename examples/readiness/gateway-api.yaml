# Gateway API. A ReferenceGrant has no status, and needs no definition.
apiVersion: v1
kind: ConfigMap
metadata:
  name: readiness-gateway-api
  labels:
    resource.yoke.cd/readiness: conditions
data:
  GatewayClass.gateway.networking.k8s.io: Accepted
---
# A Gateway can be Accepted and Programmed while some of its listeners do not work.
apiVersion: v1
kind: ConfigMap
metadata:
  name: readiness-gateway-api-gateways
  labels:
    resource.yoke.cd/readiness: lua
data:
  Gateway.gateway.networking.k8s.io: |
    return function(gateway)
      local function objection(holder, wanted)
        local conditions = {}
        for _, condition in ipairs(holder.conditions or {}) do conditions[condition.type] = condition end
        for _, name in ipairs({"Accepted", "ResolvedRefs", "Programmed", "Conflicted"}) do
          local condition, healthy = conditions[name], name == "Conflicted" and "False" or "True"
          if not condition then
            if wanted[name] then return "no " .. name .. " condition yet" end
          elseif (condition.observedGeneration or gateway.metadata.generation) ~= gateway.metadata.generation then
            return name .. " is of an older generation"
          elseif condition.status ~= healthy then
            return name .. " is " .. condition.status .. ": " .. (condition.message or "")
          end
        end
      end

      local status = gateway.status or {}
      for _, listener in ipairs(status.listeners or {}) do
        local why = objection(listener, {})
        if why then return false, "listener " .. listener.name .. ": " .. why end
      end
      local why = objection(status, {Accepted = true, Programmed = true})
      return not why, why or "accepted and programmed"
    end
---
# A route has no conditions of its own: each parent's controller writes some. Every parent in the spec has to agree.
apiVersion: v1
kind: ConfigMap
metadata:
  name: readiness-gateway-api-routes
  labels:
    resource.yoke.cd/readiness: lua
data:
  HTTPRoute.gateway.networking.k8s.io: &route |
    return function(route)
      local function describe(ref)
        return (ref.kind or "Gateway") .. " " .. (ref.namespace or route.metadata.namespace) .. "/" .. ref.name
          .. (ref.sectionName and "#" .. ref.sectionName or "") .. (ref.port and ":" .. ref.port or "")
      end

      local function objection(parent)
        local conditions = {}
        for _, condition in ipairs(parent.conditions or {}) do conditions[condition.type] = condition end
        -- PartiallyInvalid is there only while some of the rules are not in force.
        if conditions.PartiallyInvalid and conditions.PartiallyInvalid.status == "True" then
          return "PartiallyInvalid: " .. (conditions.PartiallyInvalid.message or "")
        end
        for _, wanted in ipairs({"Accepted", "ResolvedRefs"}) do
          local condition = conditions[wanted]
          if not condition then return "no " .. wanted .. " condition yet" end
          if condition.observedGeneration and condition.observedGeneration ~= route.metadata.generation then
            return wanted .. " is of an older generation"
          end
          if condition.status ~= "True" then
            return wanted .. " is " .. condition.status .. ": " .. (condition.message or "")
          end
        end
      end

      local refs = route.spec.parentRefs or {}
      if #refs == 0 then return false, "names no parent" end
      for _, ref in ipairs(refs) do
        local name, answered = describe(ref), false
        for _, parent in ipairs(route.status and route.status.parents or {}) do
          if describe(parent.parentRef) == name then
            local why = objection(parent)
            if why then return false, name .. ": " .. why end
            answered = true
          end
        end
        if not answered then return false, name .. ": no status yet; does it exist?" end
      end
      return true, "accepted by every parent"
    end
  GRPCRoute.gateway.networking.k8s.io: *route
  TCPRoute.gateway.networking.k8s.io: *route
  TLSRoute.gateway.networking.k8s.io: *route
  UDPRoute.gateway.networking.k8s.io: *route
