import { useNavigate, useSearch } from '@tanstack/react-router';
import { useCallback } from 'react';
import { NO_SELECTION, type Selection, type View } from './view.ts';

export const useView = (): View => useSearch({ strict: false });

/** Changes some of the URL's state, on the same page. Undefined clears a field. */
export function useSetView() {
  const navigate = useNavigate();
  return useCallback(
    (patch: View, { replace = false } = {}) =>
      void navigate({ to: '.', search: (view: View) => ({ ...view, ...patch }), replace }),
    [navigate],
  );
}

/** Opens the side panel on something, or closes it when given nothing. */
export function useSelect() {
  const setView = useSetView();
  return useCallback((selection?: Selection) => setView({ ...NO_SELECTION, ...selection }), [setView]);
}
