import { Popover as Base } from '@base-ui/react/popover';
import type { ReactElement, ReactNode } from 'react';

interface PopoverProps {
  /** A button. */
  trigger: ReactElement<Record<string, unknown>>;
  label: string;
  /** Opens on hover too. Unlike a tooltip, it still works by touch and keyboard. */
  hover?: boolean;
  children: ReactNode;
}

export function Popover({ trigger, label, hover = false, children }: PopoverProps) {
  return (
    <Base.Root>
      <Base.Trigger render={trigger} openOnHover={hover} delay={350} />
      <Base.Portal>
        <Base.Positioner sideOffset={6} collisionPadding={8} className="z-50">
          <Base.Popup
            aria-label={label}
            className="floating max-h-(--available-height) max-w-[min(24rem,calc(100vw-1rem))] overflow-y-auto p-3"
          >
            {children}
          </Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}
