import { expect, it } from 'vitest';
import { formatQuantity, parseQuantity, podRequests } from './resources.ts';

it.each([
  ['cpu', '0.1', 100],
  ['cpu', '1.1', 1100],
  ['cpu', '250m', 250],
  ['cpu', '100u', 1],
  ['memory', '1.5Gi', 1_610_612_736],
  ['memory', '129e6', 129_000_000],
  ['memory', '1E', 1e18],
  ['memory', '1500m', 2],
  ['memory', '1GB', null],
  ['memory', '', null],
])('reads %s %j as %j', (resource, text, amount) => {
  expect(parseQuantity(resource, text)).toBe(amount);
});

it.each([
  ['cpu', 2000, '2'],
  ['cpu', 250, '250m'],
  ['memory', 1_610_612_736, '1.5Gi'],
  ['nvidia.com/gpu', 2048, '2048'],
])('writes %s %d as %s', (resource, amount, text) => {
  expect(formatQuantity(resource, amount)).toBe(text);
});

const init = (cpu, sidecar = false) => ({ requests: { cpu }, sidecar });

it.each([
  ['adds containers and sidecars', { initContainers: [init(50, true)] }, 350],
  ['takes a larger init container', { initContainers: [init(500)] }, 500],
  [
    'adds earlier sidecars to an init container',
    { initContainers: [init(50, true), init(500), init(70, true)] },
    550,
  ],
  ['lets a pod-level request replace the sum', { podLevel: { cpu: 1000 } }, 1000],
  ['adds overhead last', { podLevel: { cpu: 1000 }, overhead: { cpu: 10 } }, 1010],
])("a pod's request %s", (_title, resources, cpu) => {
  expect(podRequests({ containers: [{ cpu: 100 }, { cpu: 200 }], ...resources })).toEqual({ cpu });
});
