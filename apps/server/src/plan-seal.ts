import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { PlanSeal } from '@taintview/engine';
import { sameSecret, sign } from './secret.ts';

/** A plan carries its own state, signed with the access token, so any replica with that token can apply it. */
export function createPlanSeal(token: string): PlanSeal {
  const signed = (body: string) => `${body}.${sign(token, 'plan', body)}`;
  return {
    seal: (payload) => signed(deflateRawSync(payload).toString('base64url')),
    open(plan) {
      const [body = ''] = plan.split('.', 1);
      if (!sameSecret(plan, signed(body))) return null;
      return inflateRawSync(Buffer.from(body, 'base64url')).toString();
    },
  };
}
