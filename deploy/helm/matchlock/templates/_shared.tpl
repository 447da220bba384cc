{{- define "matchlock.labels" -}}
app.kubernetes.io/name: matchlock
app.kubernetes.io/instance: {{ .release | quote }}
app.kubernetes.io/component: {{ .role }}
{{- end }}

{{/* What the pods of every role have. `role` is the values of the backend, or of a fleet. */}}
{{- define "matchlock.pod" -}}
# Kubernetes would otherwise set a MATCHLOCK_ variable for each Service of a release with that name.
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  fsGroup: 65532
  seccompProfile: { type: RuntimeDefault }
imagePullSecrets: {{ toJson .image.pullSecrets }}
nodeSelector: {{ toJson .role.nodeSelector }}
tolerations: {{ toJson .role.tolerations }}
{{- end }}

{{- define "matchlock.confinement" -}}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }
{{- end }}

{{/* toString would write a large number from a values file with an exponent. */}}
{{- define "matchlock.env" -}}
{{- range $name, $value := . }}
- { name: {{ quote $name }}, value: {{ kindIs "string" $value | ternary $value (toJson $value) | quote }} }
{{- end }}
{{- end }}

{{- define "matchlock.secret" -}}
- name: MATCHLOCK_{{ .key | upper | replace "-" "_" }}
  valueFrom: { secretKeyRef: { name: {{ quote .secret }}, key: {{ .key }} } }
{{- end }}
