import { type ClusterObject, getOrAdd, type Owner, type Pod, podOf } from '@taintview/matching';
import { UNNAMED } from '../text/describe-node.ts';
import { inferOwner } from '../text/infer-owner.ts';

const lacksNamespace = (object: ClusterObject): object is Pod =>
  object.type === 'pod' && object.unknown.includes('namespace');
const isUnnamed = (object: ClusterObject): boolean =>
  object.type === 'node' && object.name.startsWith(UNNAMED);

/** The one namespace in which other records show pods of these names, if there is just one. */
function sharedNamespace(pods: readonly Pod[], namespacesByName: ReadonlyMap<string, ReadonlySet<string>>) {
  const namespaces = new Set(pods.flatMap(({ name }) => [...(namespacesByName.get(name) ?? [])].slice(0, 2)));
  return namespaces.size === 1 ? [...namespaces][0] : undefined;
}

/** Gives the pods of a table with no NAMESPACE column the namespace that another record of one of them shows. */
export function resolveNamespaces(
  inputs: readonly (readonly ClusterObject[])[],
): readonly (readonly ClusterObject[])[] {
  if (!inputs.some((objects) => objects.some(lacksNamespace))) return inputs;
  const namespacesByName = new Map<string, Set<string>>();
  for (const object of inputs.flat()) {
    if (object.type !== 'pod' || object.unknown.includes('namespace')) continue;
    getOrAdd(namespacesByName, object.name, () => new Set()).add(object.namespace);
  }
  return inputs.map((objects) => {
    const namespace = sharedNamespace(objects.filter(lacksNamespace), namespacesByName);
    const place = (pod: Pod) =>
      podOf({
        ...pod,
        namespace: namespace ?? '',
        unknown: pod.unknown.filter((fact) => fact !== 'namespace'),
      });
    return namespace ? objects.map((object) => (lacksNamespace(object) ? place(object) : object)) : objects;
  });
}

/**
 * Taints with no node's name are those of the only node, if the cluster has just one. Beside other named nodes
 * they cannot be placed, and would count those nodes twice.
 */
export function resolveUnnamedNodes(
  objects: readonly ClusterObject[],
  knowsAllNodes: boolean,
): readonly ClusterObject[] {
  const unnamed = objects.filter(isUnnamed);
  if (unnamed.length === 0) return objects;
  const names = new Set(
    objects.filter((object) => object.type === 'node' && !isUnnamed(object)).map(({ name }) => name),
  );
  const [name] = names;
  if (name === undefined) return objects;
  if (!knowsAllNodes || names.size > 1 || unnamed.length > 1)
    return objects.filter((object) => !isUnnamed(object));
  return objects.map((object) => (isUnnamed(object) ? { ...object, name, key: name } : object));
}

/** Owners that stand between a pod and the workload that its name points to. */
const STEPS = ['ReplicaSet', 'Job'];

/** Where one pod's real owner is known, the pods that are named like it get that owner as their guess. */
export function resolveOwners(objects: readonly ClusterObject[]): readonly ClusterObject[] {
  const isGuess = (object: ClusterObject): object is Pod =>
    object.type === 'pod' && object.unknown.includes('owner');
  if (!objects.some(isGuess)) return objects;
  const known = new Map<string, Owner>();
  for (const pod of objects) {
    if (pod.type !== 'pod' || !pod.owner || pod.unknown.includes('owner') || STEPS.includes(pod.owner.kind))
      continue;
    const guess = inferOwner(pod.name, pod.status);
    if (guess) known.set(`${pod.namespace}/${guess.name}`, pod.owner);
  }
  return objects.map((object) => {
    const owner = isGuess(object) && object.owner && known.get(`${object.namespace}/${object.owner.name}`);
    return owner ? { ...object, owner } : object;
  });
}
