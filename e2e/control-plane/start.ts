import { cpSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ControlPlane, type ControlPlaneOptions } from './control-plane.ts';
import { freePort } from './daemon.ts';

/** Starts etcd and the API server, and whatever else `options` asks for. */
export async function startControlPlane(options: ControlPlaneOptions = {}): Promise<ControlPlane> {
  const dir = mkdtempSync(join(tmpdir(), 'taintview-control-plane-'));
  const { version = '1.34.3', dataDir = join(dir, 'etcd') } = options;
  if (options.copyDataFrom) cpSync(options.copyDataFrom, dataDir, { recursive: true });
  const ports = { etcd: await freePort(), etcdPeer: await freePort(), apiServer: await freePort() };
  const plane = new ControlPlane({ version, dir, dataDir, ports }, options);
  try {
    await plane.start();
    return plane;
  } catch (error) {
    await plane.stop();
    // Another process can take a port between the check and its use.
    if (String(error).includes('address already in use')) return startControlPlane(options);
    throw error;
  }
}
