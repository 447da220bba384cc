{{- if .Values.backend.enabled }}
{{- $labels := include "matchlock.labels" (dict "release" .Release.Name "role" "api") }}
apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}-api
  labels: {{- $labels | nindent 4 }}
spec:
  selector: {{- $labels | nindent 4 }}
  ports:
    - { name: http, port: 80, targetPort: http }
{{- with .Values.ingress }}
{{- if .host }}
{{- if not $.Values.backend.trustedProxies }}
{{- fail "set backend.trustedProxies, or all players share the ingress controller's limit on rate" }}
{{- end }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: {{ $.Release.Name }}
  labels: {{- $labels | nindent 4 }}
  annotations: {{ toJson .annotations }}
spec:
  {{- with .className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- if .tlsSecret }}
  tls:
    - { hosts: [{{ quote .host }}], secretName: {{ quote .tlsSecret }} }
  {{- end }}
  rules:
    - host: {{ quote .host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: { name: {{ $.Release.Name }}-api, port: { name: http } }
{{- end }}
{{- end }}
{{- end }}
