import { type Labels, type Node, type NodeFact, nodeOf } from '@taintview/matching';
import type { Collector } from '../collector.ts';
import { readTaints } from '../objects/taints.ts';
import { splitAt } from './lines.ts';
import { createdAt, labelsIn, NO_VALUE, nameIn, type Row, type Table, type TableKind } from './table-kind.ts';

const STATUS = /^(Ready|NotReady|Unknown)(,SchedulingDisabled)?$/;
const VERSION = /^v1\.\d/;
const COLUMNS = ['NAME', 'STATUS', 'ROLES', 'AGE', 'VERSION'];

function roleLabels(roles = NO_VALUE): Labels {
  const names = roles === NO_VALUE ? [] : roles.split(',');
  return Object.fromEntries(names.map((role) => [`node-role.kubernetes.io/${role}`, '']));
}

/** The system's name has spaces, and runs up to the kernel's version and the container runtime. */
function osImageIn({ columns, cells }: Row): string {
  const runtime = cells.findIndex((cell) => cell.includes('://'));
  const start = columns.indexOf('OS-IMAGE');
  return start < 0 || runtime < 0 ? '' : cells.slice(start, runtime - 1).join(' ');
}

function readNodeRow(row: Row, now: number): Node {
  const [, readiness, cordoned] = STATUS.exec(row.cell('STATUS') ?? '') ?? [];
  const labels = labelsIn(row);
  const version = row.cell('VERSION') ?? '';
  // NotReady stands for both False and Unknown, so the conditions stay marked as unknown.
  const ready = {
    type: 'Ready',
    status: readiness === 'Ready' ? 'True' : 'False',
    reason: '',
    message: '',
    since: null,
  };
  const unknown: NodeFact[] = ['taints', 'allocatable', 'conditions'];
  return nodeOf({
    name: nameIn(row),
    labels: labels ?? roleLabels(row.cell('ROLES')),
    unschedulable: cordoned !== undefined,
    conditions: readiness === 'Unknown' ? [] : [ready],
    createdAt: createdAt(row, now),
    kubeletVersion: VERSION.test(version) ? version : '',
    osImage: osImageIn(row),
    unknown: labels ? unknown : [...unknown, 'labels'],
  });
}

function tableOfNodes(readRow: (row: Row, now: number) => Node): TableKind['read'] {
  return ({ rows, whole }: Table, into: Collector) => {
    for (const row of rows) into.add(readRow(row, into.options.now), row.line, 'a table');
    if (whole) into.cover({ node: 'all' });
  };
}

export const NODE_TABLE: TableKind = {
  hasHeader: (columns) => columns.includes('STATUS') && columns.includes('ROLES'),
  guessHeader: (cells) => (VERSION.test(cells[4] ?? '') ? [...COLUMNS, 'LABELS'] : null),
  isRow: (row) => nameIn(row) !== '' && STATUS.test(row.cell('STATUS') ?? ''),
  isBrokenRow: (cells) => /^(Ready|NotR)/.test(cells[1] ?? ''),
  read: tableOfNodes(readNodeRow),
};

/** Go's way of printing the list: `[map[effect:NoSchedule key:a value:b] map[…]]`. */
function readTaintRow(row: Row): Node {
  const maps = row.cells.slice(1).join(' ').replaceAll(']', '').split('map[').slice(1);
  const taints = maps.map((fields) =>
    Object.fromEntries(fields.split(' ').map((field) => splitAt(field, ':'))),
  );
  const unknown: NodeFact[] = ['labels', 'allocatable', 'conditions', 'unschedulable'];
  return nodeOf({ name: nameIn(row), taints: readTaints(taints), unknown });
}

/** From `get nodes -o custom-columns=NAME:.metadata.name,TAINTS:.spec.taints`. */
export const TAINT_TABLE: TableKind = {
  hasHeader: (columns) => columns.join(' ') === 'NAME TAINTS',
  guessHeader: (cells) => (cells[1]?.startsWith('[map[effect:') ? ['NAME', 'TAINTS'] : null),
  isRow: (row) =>
    nameIn(row) !== '' && (row.cells[1] === NO_VALUE || /^\[map\[.*\]\]$/.test(row.cells.slice(1).join(' '))),
  isBrokenRow: (cells) => cells[1]?.startsWith('[map[') === true,
  read: tableOfNodes(readTaintRow),
};
