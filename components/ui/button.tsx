import clsx from 'clsx';
import { LoaderCircle, type LucideIcon } from 'lucide-react';
import { useRef, type ComponentProps, type ReactElement } from 'react';

const VARIANTS = {
  primary: 'bg-accent text-on-accent shadow-xs enabled:hover:brightness-110',
  secondary: 'border border-line bg-surface text-ink shadow-xs hover:bg-sunken',
  ghost: 'text-muted hover:bg-sunken hover:text-ink',
  danger: 'border border-bad/30 bg-bad-soft text-bad enabled:hover:border-bad',
};
const SIZES = { sm: 'h-7 gap-1.5 px-2 text-xs', md: 'h-9 gap-2 px-3 text-sm' };
const SQUARES = { sm: 'size-7', md: 'size-9' };
const BASE =
  'inline-flex shrink-0 cursor-pointer items-center justify-center rounded-lg font-medium whitespace-nowrap transition-colors select-none disabled:cursor-default disabled:opacity-45 aria-pressed:bg-accent-soft aria-pressed:text-accent';

type Variant = keyof typeof VARIANTS;
type Size = keyof typeof SIZES;

interface ButtonProps extends ComponentProps<'button'> {
  variant?: Variant;
  size?: Size;
  icon?: LucideIcon;
  busy?: boolean;
}

/** A button's look, for a link. */
export function buttonClass(variant: Variant = 'secondary', size: Size = 'md'): string {
  return clsx(BASE, VARIANTS[variant], SIZES[size]);
}

export function Button(props: ButtonProps): ReactElement {
  const { variant, size, icon, busy, disabled, className, children, ...rest } = props;
  const Icon = busy ? LoaderCircle : icon;
  return (
    <button
      type="button"
      disabled={disabled || busy}
      className={clsx(buttonClass(variant, size), className)}
      {...rest}
    >
      {Icon && (
        <Icon aria-hidden className={clsx('size-[1.1em] shrink-0', busy && 'animate-spin')} />
      )}
      {children}
    </button>
  );
}

interface IconButtonProps extends Omit<ButtonProps, 'children' | 'busy'> {
  icon: LucideIcon;
  label: string;
}

export function IconButton(props: IconButtonProps): ReactElement {
  const { icon: Icon, label, variant = 'ghost', size = 'md', className, ...rest } = props;
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={clsx(BASE, VARIANTS[variant], SQUARES[size], className)}
      {...rest}
    >
      <Icon aria-hidden className="size-4" />
    </button>
  );
}

interface FileButtonProps extends Omit<ButtonProps, 'onClick'> {
  accept?: string;
  onFile?(file: File): void;
  /** In place of `onFile`, where several may be chosen. */
  onFiles?(files: File[]): void;
}

export function FileButton({ accept, onFile, onFiles, ...rest }: FileButtonProps): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...rest} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        accept={accept}
        multiple={Boolean(onFiles)}
        hidden
        onChange={({ target }) => {
          const files = [...(target.files ?? [])];
          if (files.length === 0) return;
          onFile?.(files[0]);
          onFiles?.(files);
          // Otherwise the same file could not be chosen twice.
          target.value = '';
        }}
      />
    </>
  );
}
