import { FindingsStrip } from './slots.tsx';

export function MatrixPage() {
  return <FindingsStrip />;
}
