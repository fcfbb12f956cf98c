import { type Cluster, listSome } from '@taintview/matching';
import { parseInput } from '../../parse-input.ts';
import { CliError, EXIT, type ExitCode } from '../exit.ts';
import type { Flags } from '../flags.ts';
import { loadSessionAbout, printAnswer, required } from '../session.ts';
import { whyText } from '../text/placement.ts';

export async function why(pod: string, flags: Flags): Promise<ExitCode> {
  const match = /^(?:([^/]+)\/)?([^/]+)$/.exec(pod);
  if (!match) throw new CliError(`"${pod}" does not name a pod. Write it as namespace/name.`);
  const [, prefix, name = ''] = match;
  // `kubectl get pods -o name` prints pod/NAME.
  const written = prefix === 'pod' || prefix === 'pods' ? undefined : prefix;
  const namespace = written ?? flags.namespace;

  const session = required(await loadSessionAbout(namespace, flags));
  const input = parseInput('pod', {
    namespace: namespace ?? onlyNamespaceOf(name, session.source.store),
    name,
  });
  await printAnswer(session, flags, { body: await session.service.pod(input), text: whyText });
  return EXIT.fine;
}

function onlyNamespaceOf(name: string, cluster: Cluster): string {
  const [only, ...others] = [...cluster.namespaceNames()].filter((namespace) =>
    cluster.pods.has(`${namespace}/${name}`),
  );
  if (only === undefined)
    throw new CliError(`There is no pod named "${name}" in any namespace that was read.`);
  if (others.length === 0) return only;
  const keys = [only, ...others].map((namespace) => `${namespace}/${name}`);
  throw new CliError(`Several pods are named "${name}": ${listSome(keys)}. Write one as namespace/name.`);
}
