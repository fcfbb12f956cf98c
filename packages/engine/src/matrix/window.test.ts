import { routes } from '@taintview/api';
import { aNode, aPod, aToleration, aWorkload } from '@taintview/matching/testing';
import { describe, expect, it } from 'vitest';
import { aService } from '../testing.ts';

const WEB = 'default/Deployment/web';
const ids = (entries) => entries.map(({ id }) => id);
const small = () =>
  aService([
    aNode('a'),
    aNode('b', ['db=yes:NoSchedule']),
    ...aWorkload('Deployment', 'web', ['a', null]),
    ...aWorkload('StatefulSet', 'store', [], {
      tolerations: [aToleration('db')],
      nodeSelector: { 'kubernetes.io/hostname': 'b' },
    }),
  ]);
const fleet = () =>
  aService([
    ...Array.from({ length: 40 }, (_, index) => aNode(`cpu-${10 + index}`)),
    ...[1, 2].map((index) => aNode(`old-${index}`, [`ToBeDeletedByClusterAutoscaler=${index}:NoSchedule`])),
    aPod('p', 'cpu-11', { tolerations: [aToleration('ToBeDeletedByClusterAutoscaler=1')] }),
  ]).service;

describe('the matrix', () => {
  it('has a row for each workload, with or without pods, and hatches what another rule blocks', async () => {
    const matrix = await small().service.matrix({});
    expect(routes.matrix.output.parse(matrix)).toEqual(matrix);
    expect(ids(matrix.rows)).toEqual(['default', 'default/StatefulSet/store', WEB]);
    expect(matrix.cells).toMatchObject([
      [],
      [
        { verdict: 'open', hatched: true },
        { verdict: 'tolerated', hatched: false },
      ],
      [
        { verdict: 'open', podsHere: 1 },
        { verdict: 'blocked', hatched: false },
      ],
    ]);
  });

  it.each([
    [{ expandedRows: [WEB], rowOffset: 2 }, [WEB, 'default/web-0', 'default/web-1'], ['node:a', 'node:b']],
    [{ search: 'WEB-1' }, ['default', WEB], ['node:a', 'node:b']],
    [{ search: 'db=', rowCount: 1 }, ['default'], ['node:b']],
    [{ search: 'nothing' }, [], ['node:a', 'node:b']],
    [{ show: 'attention', taintedOnly: true }, ['default', WEB], ['node:b']],
    [
      { show: 'tolerating', mode: 'taints' },
      ['default', 'default/StatefulSet/store'],
      ['taint:db=yes:NoSchedule'],
    ],
    [{ show: 'kept-out', namespace: 'other', columnOffset: 1 }, [], ['node:b']],
  ])('answers %j', async (request, rows, columns) => {
    const matrix = await small().service.matrix(request);
    expect([ids(matrix.rows), ids(matrix.columns)]).toEqual([rows, columns]);
  });

  it('shows the worst verdict while pods of one workload differ, and the cell explains that pod', async () => {
    const { service, store } = small();
    store.put({
      ...aWorkload('Deployment', 'web', ['a', 'b'], { tolerations: [aToleration('db')] })[2],
      createdAt: 5,
    });
    const matrix = await service.matrix({ search: 'web' });
    expect([matrix.rows[1].mixed, matrix.cells[1][1].verdict]).toEqual([true, 'blocked']);
    expect(await service.cell({ row: WEB, column: 'node:b' })).toMatchObject({
      subject: 'default/web-0',
      taints: [{ tolerated: false }],
    });
  });

  it('folds many nodes into pools, where the worst per-node value decides', async () => {
    const matrix = await fleet().matrix({ locate: { row: 'default/p', column: 'node:old-2' } });
    expect(matrix.columns).toMatchObject([
      { name: 'No taints', nodeCount: 40 },
      { name: 'old-*', nodeCount: 2, taints: [{ varies: true }] },
    ]);
    expect(matrix.cells[1]).toMatchObject([{ verdict: 'open', podsHere: 1 }, { verdict: 'blocked' }]);
    expect(matrix.located).toEqual({ row: 1, column: 1 });
    expect((await fleet().matrix({ expandedPools: ['pool:old-1'] })).totalColumns).toBe(4);
  });

  it.each([
    [' CPU-1', 10],
    ['a-workload', 40],
  ])('names the nodes that a pool shows under the search %j', async (search, count) => {
    expect((await fleet().nodes({ column: 'pool:cpu-10', search })).nodes).toHaveLength(count);
  });

  it('splits a pool to show the difference that a change makes', async () => {
    const matrix = await fleet().matrix({ change: { nodes: ['cpu-11'], taints: ['k:NoExecute'] } });
    expect(matrix.columns[1]).toMatchObject({ id: 'node:cpu-11', taints: [{ key: 'k', pending: 'added' }] });
    expect(matrix.cells[1].map(({ verdict, before }) => [before, verdict])).toEqual([
      [undefined, 'open'],
      ['open', 'evicted'],
      [undefined, 'blocked'],
    ]);
  });

  it('exports as CSV in which names stay text', async () => {
    const { service } = aService([
      aNode('a'),
      aPod('=cmd,"x"'),
      aPod('unread', null, { unknown: ['tolerations'] }),
    ]);
    expect((await service.matrixCsv({})).csv).toBe(
      `Namespace,Kind,Name,a\r\ndefault,Pod,"'=cmd,""x""",open\r\ndefault,Pod,unread,unknown\r\n`,
    );
  });
});
