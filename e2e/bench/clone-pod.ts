import { randomUUID } from 'node:crypto';
import { type ControlPlane, keyOf, type RawPod } from '../control-plane/index.ts';

/** etcd's limit on the operations in one transaction. */
const BATCH_SIZE = 128;

const base64 = (text: string) => Buffer.from(text, 'latin1').toString('base64');
const etcdKey = (podKey: string) => base64(`/registry/pods/${podKey}`);

async function callEtcd<T>({ etcdUrl }: ControlPlane, method: string, body: object): Promise<T> {
  const response = await fetch(`${etcdUrl}/v3/kv/${method}`, { method: 'POST', body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`etcd refused ${method}: ${await response.text()}`);
  return response.json();
}

function replaceInPlace(record: string, from: string, to: string): string {
  if (from.length !== to.length) throw new Error(`"${to}" is not as long as "${from}".`);
  return record.replaceAll(from, to);
}

/**
 * Copies a pod inside etcd, which is many times cheaper than a create and a status write for each copy.
 * The copies are the API server's own protobuf record with the name, node and UID exchanged. Each new
 * text is as long as the old one, so the record stays valid.
 */
export async function clonePod(
  plane: ControlPlane,
  pod: RawPod,
  copies: { name: string; nodeName: string }[],
): Promise<void> {
  const { kvs } = await callEtcd<{ kvs: [{ value: string }] }>(plane, 'range', { key: etcdKey(keyOf(pod)) });
  const record = Buffer.from(kvs[0].value, 'base64').toString('latin1');
  const puts = copies.map(({ name, nodeName }) => {
    const renamed = replaceInPlace(record, pod.metadata.name, name);
    const moved = replaceInPlace(renamed, pod.spec.nodeName ?? '', nodeName);
    const value = base64(replaceInPlace(moved, pod.metadata.uid ?? '', randomUUID()));
    return { request_put: { key: etcdKey(`${pod.metadata.namespace}/${name}`), value } };
  });
  for (let start = 0; start < puts.length; start += BATCH_SIZE) {
    await callEtcd(plane, 'txn', { success: puts.slice(start, start + BATCH_SIZE) });
  }
}
