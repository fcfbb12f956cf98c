import { replaceEqualDeep } from '@tanstack/react-query';
import { type RefObject, useLayoutEffect, useState } from 'react';
import { ROW_HEIGHT, type Viewport } from './geometry.ts';

export const viewportOf = (element: HTMLElement): Viewport => ({
  top: element.scrollTop,
  left: element.scrollLeft,
  width: element.clientWidth,
  height: element.clientHeight,
});

const STEP = ROW_HEIGHT;

/** The margin that is drawn around the viewport covers a scroll of less than a step. */
const coarse = ({ top, left, ...size }: Viewport): Viewport => ({
  ...size,
  top: top - (top % STEP),
  left: left - (left % STEP),
});

export function useViewport(scroller: RefObject<HTMLElement | null>): Viewport {
  // The window's size stands in until the first measurement, so the first request already covers the screen.
  const [viewport, setViewport] = useState({ top: 0, left: 0, width: innerWidth, height: innerHeight });
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    function measure() {
      const next = element && coarse(viewportOf(element));
      // A hidden grid has no size. The same reference back means that nothing is drawn again.
      if (next?.width) setViewport((last) => replaceEqualDeep(last, next));
    }
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener('scroll', measure, { passive: true });
    measure();
    return () => {
      observer.disconnect();
      element.removeEventListener('scroll', measure);
    };
  }, [scroller]);
  return viewport;
}
