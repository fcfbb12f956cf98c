import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { findKubeconfig } from './find.ts';

// File modes do not stop root, which tests often run as.
vi.mock('node:fs', async (original) => {
  const fs = await original();
  return { ...fs, readFileSync: vi.fn(fs.readFileSync) };
});

let root = '';
beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), 'taintview-find-'));
});
afterEach(() => rmSync(root, { recursive: true }));

function save(name, content) {
  const path = join(root, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

const config = (name) => `current-context: ${name}
clusters: [{ name: c, cluster: { server: "https://127.0.0.1:6443" } }]
users: [{ name: u, user: { token: s3cret } }]
contexts: [{ name: ${name}, context: { cluster: c, user: u } }]
`;

test('each place is used only when those before it have nothing', () => {
  const env = {
    HOME: join(root, 'home'),
    KUBERNETES_SERVICE_HOST: 'fd00::1',
    KUBERNETES_SERVICE_PORT: '6443',
  };
  const find = (options) => findKubeconfig({ env, root, ...options });
  expect(find()).toBeNull();
  save('etc/rancher/k3s/k3s.yaml', config('k3s'));
  expect(find().current).toBe('k3s');
  save('var/run/secrets/kubernetes.io/serviceaccount/token', 'token');
  save('var/run/secrets/kubernetes.io/serviceaccount/namespace', 'tools');
  expect(find().target('in-cluster')).toMatchObject({
    namespace: 'tools',
    server: new URL('https://[fd00::1]:6443'),
  });
  save('home/.kube/config', config('home'));
  expect(find().current).toBe('home');
  env.KUBECONFIG = save('variable', config('variable'));
  expect(find().current).toBe('variable');
  expect(find({ kubeconfig: save('flag', config('flag')) }).current).toBe('flag');
});

test.each([
  ['Windows line ends', config('a').replaceAll('\n', '\r\n')],
  ['a byte-order mark', `\ufeff${config('a')}`],
  ["PowerShell's UTF-16", Buffer.from(`\ufeff${config('a')}`, 'utf16le')],
])('a file with %s reads as any other', (_, content) => {
  expect(findKubeconfig({ kubeconfig: save('config', content), env: {} }).target('a').user.token).toBe(
    's3cret',
  );
});

test.each([
  ['is empty', ''],
  ['is not valid YAML at line 2', 'users:\n  token: s3cret: x\n'],
  ['is not a kubeconfig', 's3cret'],
  ['users[0].user.token is missing or has the wrong type', config('a').replace('s3cret', '[s3cret]')],
  ['has no current context. Choose one with --context: a.', config('a').replace('current-context: a', '')],
  ['has no context "b". It has: a.', config('a').replace('context: a', 'context: b')],
  ['uses cluster "d"', config('a').replace('cluster: c,', 'cluster: d,')],
  ['uses user "v"', config('a').replace('user: u ', 'user: v ')],
  ['has no valid server address', config('a').replace('https://', 'ftp://me:s3cret@')],
])('the error says that it %s, and quotes no credential', (cause, content) => {
  const find = () => findKubeconfig({ kubeconfig: save('config', content), env: {} });
  expect(find).toThrow(cause);
  expect(find).not.toThrow('s3cret');
});

test('what is asked for by name and is missing is an error, not the lack of a cluster', () => {
  const missing = join(root, 'missing');
  expect(() => findKubeconfig({ kubeconfig: missing, env: {}, root })).toThrow('it does not exist');
  expect(() => findKubeconfig({ env: { KUBECONFIG: missing }, root })).toThrow('KUBECONFIG names no file');
  expect(() => findKubeconfig({ context: 'prod', env: {}, root })).toThrow('context "prod"');
});

test("k3s's root-only file gets its own advice", () => {
  save('etc/rancher/k3s/k3s.yaml', config('k3s'));
  vi.mocked(readFileSync).mockImplementationOnce(() => {
    throw Object.assign(new Error(), { code: 'EACCES' });
  });
  expect(() => findKubeconfig({ env: {}, root })).toThrow(/permission denied.*sudo k3s kubectl config view/);
});
