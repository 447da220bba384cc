{{- range $name, $own := .Values.hosts.fleets }}
{{- $fleet := mergeOverwrite (omit $.Values.hosts "fleets" | deepCopy) $own }}
{{- $fullName := printf "%s-%s" $.Release.Name $name }}
{{- $labels := include "matchlock.labels" (dict "release" $.Release.Name "role" "host") }}
{{- if gt (len $fullName) 51 }}
{{- fail (printf "%s is too long to name GameServers: a release and a fleet have 50 characters in all" $fullName) }}
{{- end }}
{{- if not (or $fleet.backend $.Values.backend.enabled) }}
{{- fail "without a backend in this release, set hosts.backend to the URL of the API" }}
{{- end }}
{{- if and $.Values.backend.enabled $.Values.ingress.tlsSecret (not $fleet.tlsSecret) }}
{{- fail "pages that come over HTTPS reach a host only over HTTPS: set hosts.tlsSecret" }}
{{- end }}
{{- if gt (int (max $fleet.spareRooms $fleet.rooms)) (int $fleet.maxRooms) }}
{{- fail (printf "the fleet %s has more rooms or spareRooms than maxRooms" $name) }}
{{- end }}
---
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: {{ $fullName }}
  labels: {{- $labels | nindent 4 }}
# It has no `replicas`, which an upgrade would take back from the autoscaler.
spec:
  # Agones deletes no allocated GameServer. It labels those that it has no more use for, and they drain.
  allocationOverflow:
    labels:
      matchlock-drain-after: {{ int $fleet.notice | quote }}
  priorities:
    - { type: Counter, key: rooms, order: Descending }
  template:
    metadata:
      labels: {{- $labels | nindent 8 }}
    spec:
      ports:
        - { name: http, protocol: TCP, portPolicy: Dynamic, containerPort: 8080 }
        - { name: webtransport, protocol: UDP, portPolicy: Passthrough }
        {{- range until (int $fleet.threads) }}
        - { name: udp-{{ . }}, protocol: UDP, portPolicy: Passthrough }
        {{- end }}
      counters:
        rooms: { count: 0, capacity: {{ int $fleet.rooms }} }
      health: { initialDelaySeconds: 60, periodSeconds: 5, failureThreshold: 6 }
      # A node's upgrade waits for a drain. The cluster autoscaler gives only ten minutes.
      eviction:
        safe: {{ le (int $fleet.drainTime) 540 | ternary "Always" (le (int $fleet.drainTime) 3540 | ternary "OnUpgrade" "Never") }}
      template:
        metadata:
          labels: {{- $labels | nindent 12 }}
          annotations: {{ toJson $fleet.podAnnotations }}
        spec:
          {{- include "matchlock.pod" (dict "image" $.Values.image "role" $fleet) | nindent 10 }}
          terminationGracePeriodSeconds: {{ add $fleet.drainTime 60 }}
          containers:
            - name: matchlock
              image: {{ printf "%s:%s" $.Values.image.repository ($fleet.tag | default $.Values.image.tag) | quote }}
              args:
                - serve
                - --role=host
                - --agones
                - {{ printf "--region=%s" $fleet.region | quote }}
                - {{ $fleet.backend | default (printf "http://%s-api" $.Release.Name) | printf "--backend=%s" | quote }}
                - --drain-time={{ int $fleet.drainTime }}
                {{- with $fleet.publicHost }}
                - {{ printf "--public-host=%s" . | quote }}
                {{- end }}
                {{- if $fleet.tlsSecret }}
                - --tls-cert=/tls/tls.crt
                - --tls-key=/tls/tls.key
                {{- end }}
              env:
                - name: NODE_NAME
                  valueFrom: { fieldRef: { fieldPath: spec.nodeName } }
                # The counter's capacity follows the load, so a host that starts again must not take it from there.
                - { name: MATCHLOCK_CAPACITY, value: {{ int $fleet.rooms | quote }} }
                {{- include "matchlock.secret" (dict "secret" $.Values.secret "key" "host-token") | nindent 16 }}
                {{- include "matchlock.env" $.Values.env | indent 16 }}
              # A limit on the processor would stall ticks.
              resources:
                requests: { cpu: {{ int $fleet.threads | quote }}, memory: {{ quote $fleet.memory }} }
              {{- include "matchlock.confinement" . | nindent 14 }}
              volumeMounts:
                - { name: data, mountPath: /data }
                {{- if $fleet.tlsSecret }}
                - { name: tls, mountPath: /tls, readOnly: true }
                {{- end }}
          volumes:
            - { name: data, emptyDir: {} }
            {{- with $fleet.tlsSecret }}
            - { name: tls, secret: { secretName: {{ quote . }} } }
            {{- end }}
---
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: {{ $fullName }}
  labels: {{- $labels | nindent 4 }}
spec:
  fleetName: {{ $fullName }}
  policy:
    type: Counter
    counter: { key: rooms, bufferSize: {{ int $fleet.spareRooms }}, maxCapacity: {{ int $fleet.maxRooms }} }
  sync:
    type: FixedInterval
    fixedInterval: { seconds: 5 }
{{- end }}
