import { homedir } from 'node:os';
import { expect, it } from 'vitest';
import { toolProgram } from '../control-plane/index.ts';
import { run } from './run.ts';

const ON_LOOPBACK = { ports: [{ host_ip: '127.0.0.1', published: '8420', target: 8420 }] };
const mounting = (source) => ({ volumes: [{ source, target: '/kubeconfig', read_only: true }] });

it.each([
  ['no profile', [], { ...ON_LOOPBACK, ...mounting(`${homedir()}/.kube/config`), user: '1000' }],
  ['the demo profile', ['--profile', 'demo'], { ...ON_LOOPBACK, environment: { TAINTVIEW_DEMO: 'true' } }],
  [
    'the k3s profile',
    ['--profile', 'k3s'],
    {
      network_mode: 'host',
      environment: { TAINTVIEW_HOST: '127.0.0.1' },
      ...mounting('/etc/rancher/k3s/k3s.yaml'),
    },
  ],
])(
  'with %s, compose starts one locked-down service that only this machine can reach',
  async (_case, args, expected) => {
    const env = { HOME: homedir() };
    const { services } = JSON.parse(
      await run(toolProgram('docker-compose'), [...args, 'config', '--format', 'json'], { env }),
    );
    expect(Object.values(services)).toMatchObject([{ ...expected, read_only: true, cap_drop: ['ALL'] }]);
  },
);
