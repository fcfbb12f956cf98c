import { Page } from '../../ui/page.tsx';
import { FindingsAnswer } from './findings-answer.tsx';

export function FindingsPage() {
  return (
    <Page
      title="Findings"
      description="Why a copy of an app (a pod) was stopped or has no machine (node) to run on, whether that matters, and what to do."
    >
      <FindingsAnswer />
    </Page>
  );
}
