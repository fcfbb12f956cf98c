import { type ErrorComponentProps, Link } from '@tanstack/react-router';
import { Compass, TriangleAlert } from 'lucide-react';
import { keepSource } from '../state/view.ts';
import { Button, buttonClass } from '../ui/button.tsx';
import { EmptyState } from '../ui/states.tsx';

export function NotFound() {
  const home = (
    <Link to="/" search={keepSource} className={buttonClass()}>
      Go to the matrix
    </Link>
  );
  return (
    <EmptyState icon={Compass} title="There is no such page" action={home}>
      Check the address.
    </EmptyState>
  );
}

export function Crash({ error }: ErrorComponentProps) {
  return (
    <EmptyState
      icon={TriangleAlert}
      title="This page failed"
      action={<Button onClick={() => location.reload()}>Reload</Button>}
    >
      <p>{String(error)}</p>
      <p>Reloading helps if Taintview was upgraded while this tab was open.</p>
    </EmptyState>
  );
}
