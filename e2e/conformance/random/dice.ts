import { type KubernetesVersion, Random } from '../../control-plane/index.ts';

/** Seeded choices for one version of Kubernetes. */
export class Dice extends Random {
  /** False for 1.25, which lacks sidecars, pod-level resources and the newer spread and affinity fields. */
  readonly modern: boolean;

  constructor(seed: number, version: KubernetesVersion) {
    super(seed);
    this.modern = version !== '1.25.3';
  }

  /** Like `maybe`, for a field that only a modern version has. */
  maybeModern<T>(probability: number, make: () => T): T | undefined {
    return this.modern ? this.maybe(probability, make) : undefined;
  }
}
