/** A ref for a message that may appear outside the part of the page that is in view. */
export function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}
