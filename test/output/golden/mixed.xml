<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="kubectl tazuna wait" tests="8" failures="2" errors="1" time="2.040">
  <testsuite name="kubectl tazuna wait" tests="8" failures="2" errors="1" time="2.040" skipped="2">
    <testcase classname="Deployment" name="Deployment shop/web" time="1.201"/>
    <testcase classname="ConfigMap" name="ConfigMap shop/settings" time="0.000"/>
    <testcase classname="Namespace" name="Namespace shop" time="0.000"/>
    <testcase classname="Job" name="Job shop/migrate" time="2.000">
      <failure type="failed" message="BackoffLimitExceeded: Job has reached the specified backoff limit">Job shop/migrate  BackoffLimitExceeded: Job has reached the specified backoff limit
container &quot;migrate&quot; exited with 1
  | connecting to &lt;db&gt;
  |
  | 100% of retries used</failure>
    </testcase>
    <testcase classname="Pod" name="Pod -l app=worker in shop" time="0.000">
      <failure type="pending" message="nothing matches">Pod -l app=worker in shop  nothing matches</failure>
    </testcase>
    <testcase classname="Service" name="Service shop/api" time="0.000">
      <error type="error" message="may not list endpointslices in shop">Service shop/api  may not list endpointslices in shop</error>
    </testcase>
    <testcase classname="Job" name="Job shop/seed" time="0.000">
      <skipped message="a Helm hook"/>
    </testcase>
    <testcase classname="wait" name="warnings" time="0.000">
      <skipped message="1 warning">Service shop/web has no ready endpoint</skipped>
    </testcase>
    <system-err>warning: Service shop/web has no ready endpoint</system-err>
  </testsuite>
</testsuites>
