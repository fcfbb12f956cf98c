/** The list with the item added, or taken out if it was there. */
export const toggled = <Item>(list: readonly Item[] = [], item: Item): Item[] =>
  list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
