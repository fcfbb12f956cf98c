import type { LabelSelector, Labels, NodeSelectorTerm, Requirement } from './selector.ts';

export interface Claim {
  readonly type: 'claim';
  /** `namespace/name`. */
  readonly key: string;
  readonly namespace: string;
  readonly name: string;
  readonly uid: string;
  /** Empty when unset. */
  readonly storageClass: string;
  readonly volumeName: string;
  /** It has `volumeName` and the `bind-completed` annotation. The phase does not count. */
  readonly bound: boolean;
  readonly lost: boolean;
  readonly deleting: boolean;
  /** The `volume.kubernetes.io/selected-node` annotation. */
  readonly selectedNode: string | null;
  readonly bytes: number;
  readonly accessModes: readonly string[];
  readonly volumeMode: string;
  readonly selector: LabelSelector | null;
}

export interface Volume {
  readonly type: 'volume';
  readonly key: string;
  readonly name: string;
  readonly labels: Labels;
  readonly storageClass: string;
  readonly nodeAffinity: readonly NodeSelectorTerm[] | null;
  /** `namespace/name` of the claim that it is reserved for. */
  readonly claim: string | null;
  /** In phase Available, and not being deleted. */
  readonly available: boolean;
  readonly bytes: number;
  readonly accessModes: readonly string[];
  readonly volumeMode: string;
  /** A CSI volume or a cloud disk, which counts towards a node's volume limit. */
  readonly attachable: boolean;
}

export interface StorageClass {
  readonly type: 'storageClass';
  readonly key: string;
  readonly name: string;
  readonly provisioner: string;
  readonly waitsForConsumer: boolean;
  /** Terms are ORed, and each holds `In` requirements. Empty allows every node. */
  readonly allowedTopologies: readonly (readonly Requirement[])[];
}
