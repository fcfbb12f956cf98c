import { CheckPage } from '../features/check/check-page.tsx';
import { FindingList } from '../features/findings/finding-list.tsx';

export const CheckRoute = () => (
  <CheckPage renderFindings={(findings) => <FindingList findings={findings} linked={false} />} />
);
