import { refusalText } from '../errors.ts';

const WRITES_AT_ONCE = 16;

export type Attempt<Value> =
  { readonly ok: true; readonly value: Value } | { readonly ok: false; readonly error: string };

export async function attempt<Value>(write: () => Promise<Value>): Promise<Attempt<Value>> {
  try {
    return { ok: true, value: await write() };
  } catch (error) {
    return { ok: false, error: refusalText(error) };
  }
}

/** `Promise.all` over a few at a time, so that a bulk change does not flood the API server. */
export async function mapInTurns<Item, Result>(
  items: readonly Item[],
  run: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const queue = items.entries();
  const work = async (): Promise<void> => {
    for (const [index, item] of queue) results[index] = await run(item);
  };
  await Promise.all(Array.from({ length: WRITES_AT_ONCE }, work));
  return results;
}
