import { replaceEqualDeep } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';

/** The last render's object for as long as it equals this one, so that memoised children can skip. */
export function useSame<Value>(value: Value): Value {
  const last = useRef(value);
  const same = replaceEqualDeep(last.current, value);
  useEffect(() => {
    last.current = same;
  });
  return same;
}
