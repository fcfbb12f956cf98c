{{- if not .Values.token.existingSecret }}
{{- $installed := lookup "v1" "Secret" .Release.Namespace (include "taintview.name" .) }}
apiVersion: v1
kind: Secret
metadata: {{- include "taintview.metadata" . | nindent 2 }}
data:
  {{ .Values.token.key | quote }}: {{ dig "data" .Values.token.key (randAlphaNum 40 | b64enc) $installed | quote }}
{{- end }}
