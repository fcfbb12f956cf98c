import { ArrowRight } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { useChangeFlow } from '../../state/change-flow.tsx';
import { Button } from '../../ui/button.tsx';
import { SidePanel } from '../../ui/side-panel.tsx';

interface FormPanelProps {
  title: string;
  onSubmit(): void;
  children: ReactNode;
}

/** A form whose only way forward is the preview. */
export function FormPanel({ title, onSubmit, children }: FormPanelProps) {
  const { close } = useChangeFlow();
  const id = useId();
  const footer = (
    <>
      <Button onClick={close}>Cancel</Button>
      <Button type="submit" form={id} variant="primary" icon={ArrowRight}>
        Preview
      </Button>
    </>
  );
  return (
    <SidePanel
      kind="Nothing changes until you confirm the preview"
      title={title}
      footer={footer}
      onClose={close}
    >
      <form
        id={id}
        className="space-y-4"
        onSubmit={(event) => {
          event.preventDefault();
          event.currentTarget.querySelector<HTMLElement>('[aria-invalid=true]')?.focus();
          onSubmit();
        }}
      >
        {children}
      </form>
    </SidePanel>
  );
}
