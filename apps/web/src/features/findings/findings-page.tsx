import { Page } from '../../ui/page.tsx';
import { FindingsAnswer } from './findings-answer.tsx';

export function FindingsPage() {
  return (
    <Page title="Findings" description="What needs attention, whether it matters, and what to do about it.">
      <FindingsAnswer />
    </Page>
  );
}
