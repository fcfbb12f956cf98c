import type { Cluster } from '../cluster/cluster.ts';
import { selects } from '../model/label-matching.ts';
import type { Node } from '../model/node.ts';
import type { Claim, StorageClass, Volume } from '../model/storage.ts';
import type { Candidate } from '../placement/candidate.ts';
import { listSome } from '../text/phrases.ts';
import { type Check, type Filter, failsEverywhere, notInInput } from './filter.ts';
import { formatTerms } from './node-affinity.ts';

interface WaitingClaim {
  readonly claim: Claim;
  readonly storageClass: StorageClass;
  /** Smallest first, as the binder picks. */
  readonly volumes: readonly Volume[];
}

type Outcome = { check?: Check; unchecked?: string; waiting?: WaitingClaim };

/** The scheduler looks at labels only here: a term's matchFields always pass. */
function reaches({ nodeAffinity }: Volume, node: Node): boolean {
  const matches = nodeAffinity?.some(
    ({ expressions, fields }) => expressions.length + fields.length > 0 && selects(expressions, node.labels),
  );
  return matches ?? true;
}

function boundOutcome(claim: Claim, cluster: Cluster): Outcome {
  const volume = cluster.objects('volume').get(claim.volumeName);
  if (!volume) {
    return cluster.knows('volume')
      ? {
          check: failsEverywhere(
            `Claim ${claim.name} is bound to volume ${claim.volumeName}, which does not exist`,
          ),
        }
      : { unchecked: `Volume ${claim.volumeName} is not in view` };
  }
  const terms = volume.nodeAffinity;
  if (!terms) return {};
  const reason = (): string =>
    `The volume of claim ${claim.name} is only on nodes with ${formatTerms(terms)}`;
  return { check: { reads: 'labels', passes: (node) => reaches(volume, node), reason } };
}

function volumesFor(claim: Claim, cluster: Cluster): Volume[] {
  const suitable = [...cluster.objects('volume').values()].filter(
    (volume) =>
      volume.storageClass === claim.storageClass &&
      volume.bytes >= claim.bytes &&
      volume.volumeMode === claim.volumeMode,
  );
  const reserved = suitable.find((volume) => volume.claim === claim.key);
  if (reserved) return [reserved];
  return suitable
    .filter(
      (volume) => volume.claim === null && volume.available && selects(claim.selector ?? [], volume.labels),
    )
    .filter((volume) => claim.accessModes.every((mode) => volume.accessModes.includes(mode)))
    .sort((a, b) => a.bytes - b.bytes);
}

function outcomeOf(name: string, candidate: Candidate, cluster: Cluster): Outcome {
  const claim = cluster.objects('claim').get(`${candidate.namespace}/${name}`);
  if (!claim) {
    return cluster.knows('claim', candidate.namespace)
      ? { check: failsEverywhere(`Volume claim ${name} does not exist`) }
      : { unchecked: `Volume claim ${name} is not in view` };
  }
  if (claim.lost) return { check: failsEverywhere(`Claim ${name} has lost its volume`) };
  if (claim.deleting) return { check: failsEverywhere(`Claim ${name} is being deleted`) };
  if (claim.bound) return boundOutcome(claim, cluster);
  if (!cluster.knows('storageClass') || !cluster.knows('volume')) {
    return { unchecked: `Claim ${name} is not bound, and storage classes or volumes are not in view` };
  }
  const storageClass = cluster.objects('storageClass').get(claim.storageClass);
  if (!storageClass?.waitsForConsumer || claim.volumeName !== '') {
    return { check: failsEverywhere(`Claim ${name} is still waiting for a volume`) };
  }
  return {
    waiting: { claim, storageClass, volumes: claim.selectedNode === null ? volumesFor(claim, cluster) : [] },
  };
}

function canProvision({ provisioner, allowedTopologies }: StorageClass, node: Node): boolean {
  if (provisioner === '' || provisioner === 'kubernetes.io/no-provisioner') return false;
  return (
    allowedTopologies.length === 0 ||
    allowedTopologies.some((term) => term.length > 0 && selects(term, node.labels))
  );
}

/** Each claim needs a free volume of its own on the node, or a provisioner that can make one there. */
function unservedOn(node: Node, smallestFirst: readonly WaitingClaim[]): string[] {
  const taken = new Set<Volume>();
  const unserved: string[] = [];
  for (const { claim, storageClass, volumes } of smallestFirst) {
    const volume = volumes.find((free) => !taken.has(free) && reaches(free, node));
    if (volume) taken.add(volume);
    else if ((claim.selectedNode ?? node.name) !== node.name || !canProvision(storageClass, node))
      unserved.push(claim.name);
  }
  return unserved;
}

export const volumeBinding: Filter = {
  rule: 'VolumeBinding',
  // The kubelet would admit such a pod, but could never mount its volume.
  schedulerOnly: false,
  prepare(candidate, cluster) {
    if (candidate.shape.unknown.includes('volumes')) return notInInput('volumes');
    const outcomes = candidate.claims.map((name) => outcomeOf(name, candidate, cluster));
    const checks = outcomes.flatMap(({ check }) => check ?? []);
    const waiting = outcomes
      .flatMap((outcome) => outcome.waiting ?? [])
      .sort((a, b) => a.claim.bytes - b.claim.bytes);
    if (waiting.length > 0) {
      checks.push({
        reads: 'labels',
        passes: (node) => unservedOn(node, waiting).length === 0,
        reason: (node) =>
          `No volume for claim ${listSome(unservedOn(node, waiting))} exists or can be made here`,
      });
    }
    const unmade = candidate.awaitsClaims ? 'Some of its volume claims are yet to be made' : undefined;
    return { checks, unchecked: outcomes.find((outcome) => outcome.unchecked)?.unchecked ?? unmade };
  },
};
