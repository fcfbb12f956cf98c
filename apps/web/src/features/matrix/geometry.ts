export const ROW_HEIGHT = 32;

export interface Viewport {
  readonly top: number;
  readonly left: number;
  readonly width: number;
  readonly height: number;
}

export interface Layout {
  readonly labelWidth: number;
  readonly columnWidth: number;
  readonly headerHeight: number;
  /** How many lines of taint chips a column header has room for. */
  readonly chipLines: number;
}

/** Row -1 is the column headers, and column -1 the row headers. */
export interface Position {
  readonly row: number;
  readonly column: number;
}

export const clamp = (value: number, min: number, max: number) => Math.max(min, Math.min(max, value));

/** Columns share the width while they fit, so one node fills the page as well as fifty do. */
export function layoutOf(width: number, columnCount: number, chipLines: number): Layout {
  const narrow = width < 640;
  const minColumn = narrow ? 112 : 140;
  const minLabel = narrow ? 140 : clamp(width * 0.26, 220, 340);
  const roomyColumn = narrow ? 140 : 200;
  const labelWidth = Math.floor(
    clamp(width - columnCount * roomyColumn, minLabel, Math.max(minLabel, width * (narrow ? 0.6 : 0.42))),
  );
  const columnWidth = Math.max(minColumn, Math.floor((width - labelWidth) / Math.max(1, columnCount)));
  return { labelWidth, columnWidth, chipLines, headerHeight: 60 + chipLines * 26 };
}

/** From `start` up to, but not including, `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

function spanOf(scrolled: number, room: number, size: number): Span {
  return { start: Math.floor(Math.max(0, scrolled) / size), end: Math.ceil((scrolled + room) / size) };
}

export function visibleSpans(viewport: Viewport, layout: Layout) {
  return {
    rows: spanOf(viewport.top, viewport.height - layout.headerHeight, ROW_HEIGHT),
    columns: spanOf(viewport.left, viewport.width - layout.labelWidth, layout.columnWidth),
  };
}

/** Widened to whole blocks and one more on each side, so that it changes seldom and ahead of need. */
export function padded({ start, end }: Span, block: number): Span {
  return {
    start: Math.max(0, Math.floor(start / block) - 1) * block,
    end: (Math.ceil(end / block) + 1) * block,
  };
}

export function indexesOf({ start, end }: Span, total: number): number[] {
  return Array.from({ length: Math.max(0, Math.min(end, total) - start) }, (_, index) => start + index);
}

/** The scroll offset that brings an item into view: the least move if it is near, else centred. */
function reveal(index: number, size: number, scrolled: number, room: number): number {
  if (index < 0) return scrolled;
  const start = index * size;
  const nearest = Math.min(start, Math.max(scrolled, start + size - room));
  return Math.abs(nearest - scrolled) > room ? Math.max(0, start - (room - size) / 2) : nearest;
}

export function scrollToReveal({ row, column }: Position, viewport: Viewport, layout: Layout) {
  return {
    top: reveal(row, ROW_HEIGHT, viewport.top, viewport.height - layout.headerHeight),
    left: reveal(column, layout.columnWidth, viewport.left, viewport.width - layout.labelWidth),
  };
}
