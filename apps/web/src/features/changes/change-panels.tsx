import { useChangeFlow } from '../../state/change-flow.tsx';
import { DedicateForm } from './dedicate-form.tsx';
import { PreviewPanel } from './preview-panel.tsx';
import { TaintForm } from './taint-form.tsx';

const FORMS = { taints: TaintForm, dedicate: DedicateForm };

/** The form keeps what was typed while its preview covers it. */
export function ChangePanels() {
  const { draft, proposal } = useChangeFlow();
  const Form = draft && FORMS[draft.form];
  return (
    <>
      {draft && Form && (
        <div hidden={proposal !== null} className="contents">
          <Form key={JSON.stringify(draft)} draft={draft} />
        </div>
      )}
      {proposal && <PreviewPanel key={proposal.id} proposal={proposal} />}
    </>
  );
}
