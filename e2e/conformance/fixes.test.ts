import { expect, onTestFinished, test } from 'vitest';
import { inParallel, keyOf, splitKey, startControlPlane, waitFor } from '../control-plane/index.ts';
import { connect } from './connect.ts';
import { Dice } from './random/dice.ts';
import { addNodesOf, randomStuckApp } from './random/stuck-apps.ts';

const APPS_PER_ROUND = 85;

/** Returns the pods that the scheduler has turned down. */
async function addRound({ api }, dice) {
  const apps = dice.list(APPS_PER_ROUND, APPS_PER_ROUND, (index) => randomStuckApp(dice, `app-${index}`));
  await inParallel(apps, (app) => addNodesOf(api, app));
  await inParallel(apps, (app) => api.create(app.object));
  const pods = await waitFor('the scheduler to try every pod', async () => {
    const tried = (await api.list('Pod')).filter(({ status }) => status.conditions);
    return tried.length === apps.length && tried;
  });
  return pods.filter(({ spec }) => !spec.nodeName);
}

async function firstFixFor(service, pod) {
  const { findings } = await service.pod(splitKey(keyOf(pod)));
  const finding = findings.find(({ code }) => code === 'unschedulable');
  expect(finding, keyOf(pod)).toBeDefined();
  return { app: pod.metadata.labels.app, ...finding.fixes[0] };
}

async function fixRound(plane, seed) {
  await plane.reset();
  const pending = await addRound(plane, new Dice(seed, plane.version));
  const { service, close } = await connect(plane);
  onTestFinished(close);
  const offered = await Promise.all(pending.map((pod) => firstFixFor(service, pod)));
  // Where no taint or cordon is to blame, only advice is offered.
  const fixed = offered.filter(({ type }) => type === 'change');
  for (const { change, title } of fixed) {
    const { plan } = await service.preview(change);
    expect(await service.apply({ ...change, plan }), title).toMatchObject({ ok: true });
  }

  const stillWaiting = async () => {
    const placed = await plane.api.list('Pod', { fieldSelector: 'spec.nodeName!=' });
    return fixed.filter(({ app }) => !placed.some(({ metadata }) => metadata.labels.app === app));
  };
  await expect.poll(stillWaiting, { timeout: 45_000, interval: 300 }).toEqual([]);
  close();
  return fixed.map(({ title }) => title);
}

test('the first fix offered for a Pending pod makes the scheduler place it', {
  timeout: 400_000,
}, async () => {
  const plane = await startControlPlane({ scheduler: true, controllers: true });
  onTestFinished(() => plane.stop());
  const titles = [...(await fixRound(plane, 1)), ...(await fixRound(plane, 2))];

  const count = (start) => titles.filter((title) => title.startsWith(start)).length;
  const kinds = { tolerate: count('Let'), correct: count('Correct'), uncordon: count('Uncordon') };
  console.info({ fixed: titles.length, ...kinds });
  expect(titles.length).toBeGreaterThanOrEqual(100);
  expect(Math.min(...Object.values(kinds))).toBeGreaterThan(0);
});
