{{- define "taintview.name" -}}
{{- ternary .Release.Name (printf "%s-taintview" .Release.Name) (contains "taintview" .Release.Name) | trunc 63 | trimSuffix "-" -}}
{{- end }}

{{/* For objects outside the release's namespace, where two releases of one name must not meet. */}}
{{- define "taintview.globalName" -}}
{{ .Release.Namespace }}:{{ include "taintview.name" . }}
{{- end }}

{{- define "taintview.secretName" -}}
{{ .Values.token.existingSecret | default (include "taintview.name" .) }}
{{- end }}

{{/* Taintview knows its own pods by the first label, and warns before a change evicts them. */}}
{{- define "taintview.selectorLabels" -}}
app.kubernetes.io/name: taintview
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "taintview.labels" -}}
{{ include "taintview.selectorLabels" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{- define "taintview.metadata" -}}
name: {{ include "taintview.name" . }}
namespace: {{ .Release.Namespace | quote }}
labels: {{- include "taintview.labels" . | nindent 2 }}
{{- end }}

{{- define "taintview.subjects" -}}
- kind: ServiceAccount
  name: {{ include "taintview.name" . }}
  namespace: {{ .Release.Namespace | quote }}
{{- end }}

{{- define "taintview.allowHosts" -}}
{{- $name := include "taintview.name" . -}}
{{- $service := printf "%s.%s" $name .Release.Namespace -}}
{{- $own := list $name $service (printf "%s.svc" $service) (printf "%s.svc.cluster.local" $service) .Values.ingress.host -}}
{{- concat $own .Values.allowHosts | compact | join "," -}}
{{- end }}
