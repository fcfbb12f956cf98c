import { type ApplyResult, type Change, endpoints, type Preview } from '@taintview/api';
import type { Taintview } from './start-taintview.ts';

export const previewChange = (app: Taintview, change: Change) =>
  app.json<Preview>(endpoints.preview.path, change);

export async function applyChange(app: Taintview, change: Change): Promise<ApplyResult> {
  const { plan } = await previewChange(app, change);
  return app.json(endpoints.apply.path, { ...change, plan });
}
