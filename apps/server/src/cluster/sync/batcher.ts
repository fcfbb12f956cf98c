/** A backlog is not held back, or it would pile up in memory. */
const MOST_HELD = 200;

/** Delivers items at once after a quiet spell, and otherwise together, once every `pauseMs`. */
export function createBatcher<Item>(deliver: (items: readonly Item[]) => void, pauseMs: number) {
  let held: readonly Item[] = [];
  let pause: NodeJS.Timeout | undefined;

  function flush(): void {
    const items = held;
    held = [];
    clearTimeout(pause);
    pause = items.length > 0 ? setTimeout(flush, pauseMs) : undefined;
    if (items.length > 0) deliver(items);
  }

  return {
    add(items: readonly Item[]): void {
      held = held.concat(items);
      if (!pause || held.length >= MOST_HELD) flush();
    },
    end(): void {
      flush();
      clearTimeout(pause);
    },
  };
}
