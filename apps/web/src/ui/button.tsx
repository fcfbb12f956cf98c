import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

const VARIANTS = {
  primary: 'bg-accent-solid text-on-solid shadow-card hover:brightness-95',
  danger: 'bg-bad-solid text-on-solid shadow-card hover:brightness-95',
  secondary: 'border border-line-strong bg-surface text-ink shadow-card hover:bg-subtle',
  ghost: 'text-muted hover:bg-ink/6 hover:text-ink',
  inherit: 'hover:bg-current/15',
};

const SIZES = {
  md: { text: 'h-8 gap-1.5 px-3', icon: 'size-8' },
  sm: { text: 'h-7 gap-1.5 px-2 text-xs', icon: 'size-7' },
  xs: { text: 'h-6 gap-1 px-1.5 text-2xs', icon: 'size-6' },
};

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
}

/** For a link that looks like a button. */
export function buttonClass({ variant = 'secondary', size = 'md' }: Look = {}, iconOnly = false) {
  return clsx(
    'inline-flex shrink-0 select-none items-center justify-center whitespace-nowrap rounded-md font-medium',
    'disabled:cursor-not-allowed disabled:opacity-50 aria-disabled:cursor-not-allowed aria-disabled:opacity-50',
    VARIANTS[variant],
    SIZES[size][iconOnly ? 'icon' : 'text'],
  );
}

export interface ButtonProps extends ComponentProps<'button'>, Look {
  /** With no children, give an aria-label too. */
  icon?: LucideIcon;
}

export function Button({ variant, size, icon: Icon, className, children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      title={children ? undefined : rest['aria-label']}
      className={clsx(buttonClass({ variant, size }, !children), className)}
      {...rest}
    >
      {Icon && (
        <Icon aria-hidden className={clsx('shrink-0', children || size === 'xs' ? 'size-3.5' : 'size-4')} />
      )}
      {children}
    </button>
  );
}
