{{- if .Values.ingress.enabled }}
{{- $host := required "Set ingress.host: Taintview answers only to names that it knows." .Values.ingress.host | quote }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {{- include "taintview.metadata" . | nindent 2 }}
  annotations: {{- toYaml .Values.ingress.annotations | nindent 4 }}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- with .Values.ingress.tlsSecretName }}
  tls:
    - hosts: [{{ $host }}]
      secretName: {{ quote . }}
  {{- end }}
  rules:
    - host: {{ $host }}
      http:
        paths:
          - path: {{ .Values.basePath | default "/" | quote }}
            pathType: Prefix
            backend:
              service:
                name: {{ include "taintview.name" . }}
                port: { name: http }
{{- end }}
