import { z } from 'zod';
import { explainedTaint, listOf, name, time, verdict } from './common.ts';
import { finding } from './findings.ts';
import { podSummary } from './placement.ts';

export const nodeListRequest = z.object({
  selector: z.string().max(2000).optional().describe("A label selector in kubectl's syntax"),
  column: z.string().max(800).optional().describe("Only the nodes of this matrix column's pool or taint"),
  search: z
    .string()
    .max(300)
    .optional()
    .describe("The matrix's search, which narrows a pool as it does there"),
});

export const nodeList = z.object({ nodes: listOf(z.string()) });
export type NodeList = z.infer<typeof nodeList>;

export const nodeRequest = z.object({ name });

export const nodeDetail = z.object({
  name: z.string(),
  status: z.string().describe("kubectl's STATUS text"),
  unschedulable: z.boolean(),
  kubeletVersion: z.string(),
  labels: z.record(z.string(), z.string()),
  taints: listOf(explainedTaint),
  taintsKnown: z.boolean(),
  conditions: listOf(
    z.object({
      type: z.string(),
      status: z.string(),
      reason: z.string(),
      message: z.string(),
      since: time.nullable(),
    }),
  ),
  resources: listOf(
    z.object({ name: z.string(), requested: z.number().nullable(), allocatable: z.number() }),
  ),
  pods: listOf(podSummary.extend({ verdict })),
  findings: listOf(finding),
});
export type NodeDetail = z.infer<typeof nodeDetail>;

export const taintList = z.object({
  taints: listOf(explainedTaint.extend({ column: z.string(), nodeCount: z.number() })).describe(
    'Most used first',
  ),
});
export type TaintList = z.infer<typeof taintList>;

export const taintListRequest = z.object({
  q: z.string().max(400).optional().describe('Only taints whose text holds this'),
  limit: z.coerce.number().int().min(1).optional(),
});
