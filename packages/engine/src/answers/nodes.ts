import type { NodeDetail, NodeList, RouteInput, TaintList } from '@taintview/api';
import { detectPlatform, explainTaint } from '@taintview/diagnosis';
import { judgeShape, knowsAllTaints, nodeStatus, parseLabelSelector, selects } from '@taintview/matching';
import { badRequest, requireNode } from '../errors.ts';
import { columnById, shownNodes, taintColumns } from '../matrix/columns.ts';
import type { Context } from './context.ts';
import { summarisePod, troubleFirst } from './pod-summary.ts';

export function listNodes({ selector, column, search }: RouteInput<'nodes'>, { cluster }: Context): NodeList {
  const parsed = selector === undefined ? null : parseLabelSelector(selector);
  if (parsed && !parsed.ok) throw badRequest(`selector: ${parsed.message}`);
  const nodes =
    column === undefined ? cluster.sortedNodes() : shownNodes(columnById(column, cluster), search);
  const unlabelled = parsed && nodes.find((node) => node.unknown.includes('labels'));
  if (unlabelled) throw badRequest(`selector: The input does not hold the labels of ${unlabelled.name}`);
  return {
    nodes: nodes.filter((node) => selects(parsed?.selector ?? [], node.labels)).map(({ name }) => name),
  };
}

export function answerNode({ name }: RouteInput<'node'>, { cluster, now, findings }: Context): NodeDetail {
  const node = requireNode(cluster, name);
  const usage = cluster.usageOf(name);
  const requested = (resource: string): number =>
    resource === 'pods' ? usage.pods : (usage.requests.get(resource) ?? 0);
  return {
    name,
    status: nodeStatus(node),
    unschedulable: node.unschedulable,
    kubeletVersion: node.kubeletVersion,
    labels: node.labels,
    taints: node.taints.map((taint) => ({ taint, info: explainTaint(taint, node, detectPlatform(cluster)) })),
    taintsKnown: knowsAllTaints(node),
    conditions: node.conditions,
    resources: Object.entries(node.allocatable)
      .filter(([, allocatable]) => allocatable > 0)
      .map(([resource, allocatable]) => ({
        name: resource,
        requested: cluster.knowsPlacements() ? requested(resource) : null,
        allocatable,
      })),
    pods: troubleFirst(cluster.podsOn(name)).map((pod) => ({
      ...summarisePod(pod, cluster, now),
      verdict: judgeShape(pod.shape, node).verdict,
    })),
    // A pod with no node is about every node, and so says nothing of this one.
    findings: findings().filter(({ code, nodes }) => code !== 'unschedulable' && nodes.includes(name)),
  };
}

export function listTaints({ q = '', limit }: RouteInput<'taints'>, { cluster }: Context): TaintList {
  const found = taintColumns(cluster).filter(({ id }) =>
    id.slice('taint:'.length).toLowerCase().includes(q.toLowerCase()),
  );
  return {
    taints: found.slice(0, limit).map(({ id, taint, nodes }) => ({
      taint,
      info: explainTaint(taint, nodes[0], detectPlatform(cluster)),
      column: id,
      nodeCount: nodes.length,
    })),
  };
}
