import { type RefObject, useLayoutEffect, useState } from 'react';
import type { Viewport } from './geometry.ts';

export const viewportOf = (element: HTMLElement): Viewport => ({
  top: element.scrollTop,
  left: element.scrollLeft,
  width: element.clientWidth,
  height: element.clientHeight,
});

export function useViewport(scroller: RefObject<HTMLElement | null>): Viewport {
  // The window's size stands in until the first measurement, so the first request already covers the screen.
  const [viewport, setViewport] = useState({ top: 0, left: 0, width: innerWidth, height: innerHeight });
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const measure = () => element.clientWidth > 0 && setViewport(viewportOf(element));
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
