import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pipeline } from 'node:stream';

/** Spreads requests over loopback ports in turn, as an ingress does over replicas, and notes who took which. */
export async function startRoundRobinProxy(ports: readonly number[]) {
  const served: { url: string; port: number | undefined }[] = [];
  const server = createServer((incoming, outgoing) => {
    const { method, url = '/', headers } = incoming;
    // Each path takes its own turns, so that a route asked twice is sure to reach both replicas.
    const port = ports[served.filter((earlier) => earlier.url === url).length % ports.length];
    served.push({ url, port });
    const upstream = request({ host: '127.0.0.1', port, method, path: url, headers }, (reply) => {
      outgoing.writeHead(reply.statusCode ?? 502, reply.headers);
      pipeline(reply, outgoing, () => {});
    });
    upstream.on('error', () => outgoing.destroy());
    incoming.pipe(upstream);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    portsOf: (path: string) => served.filter(({ url }) => url.endsWith(path)).map(({ port }) => port),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
