import { Menu as Base } from '@base-ui/react/menu';
import type { LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';

interface MenuItem {
  readonly icon: LucideIcon;
  readonly label: string;
  readonly detail: string;
  onClick(): void;
}

interface MenuProps {
  trigger: ReactElement<Record<string, unknown>>;
  items: readonly MenuItem[];
}

export function Menu({ trigger, items }: MenuProps) {
  return (
    <Base.Root>
      <Base.Trigger render={trigger} />
      <Base.Portal>
        <Base.Positioner sideOffset={6} align="end" collisionPadding={8} className="z-50">
          <Base.Popup className="floating w-72 p-1">
            {items.map(({ icon: Icon, label, detail, onClick }) => (
              <Base.Item
                key={label}
                onClick={onClick}
                className="flex cursor-pointer gap-2.5 rounded-md px-2.5 py-2 outline-none data-highlighted:bg-accent-soft"
              >
                <Icon aria-hidden className="mt-0.5 size-4 shrink-0 text-muted" />
                <span>
                  <span className="block font-medium">{label}</span>
                  <span className="block text-muted text-xs">{detail}</span>
                </span>
              </Base.Item>
            ))}
          </Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}
