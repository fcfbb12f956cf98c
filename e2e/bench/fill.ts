import { ensureFleet, FLEETS, type FleetName } from './fleet.ts';

// Fills the named fleets ahead of a benchmark: tsx e2e/bench/fill.ts medium hostile large
for (const name of process.argv.slice(2)) {
  if (!(name in FLEETS))
    throw new Error(`There is no fleet "${name}". Choose from ${Object.keys(FLEETS).join(', ')}.`);
  const started = Date.now();
  await ensureFleet(name as FleetName);
  console.error(`The ${name} fleet is ready after ${Math.round((Date.now() - started) / 1000)} s.`);
}
