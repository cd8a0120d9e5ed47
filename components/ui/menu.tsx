import clsx from 'clsx';
import { type LucideIcon } from 'lucide-react';
import { DropdownMenu, Popover as RadixPopover } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';

const SHEET =
  'z-50 max-w-[calc(100vw-1rem)] animate-rise overflow-y-auto rounded-xl border border-line bg-surface text-sm text-ink shadow-xl outline-none';
const ROW =
  'flex min-h-8 cursor-pointer items-center gap-2 rounded-md px-2 py-1 outline-none select-none data-disabled:cursor-default data-disabled:opacity-45 data-highlighted:bg-accent-soft';

interface SheetProps {
  trigger: ReactElement;
  children: ReactNode;
}

export function Menu({ trigger, children }: SheetProps): ReactElement {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="end"
          sideOffset={6}
          collisionPadding={8}
          className={clsx(SHEET, 'max-h-(--radix-popper-available-height) min-w-48 p-1')}
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface MenuItemProps {
  icon?: LucideIcon;
  hint?: ReactNode;
  /** A line under the name, which is not part of it. */
  description?: string;
  disabled?: boolean;
  onSelect(): void;
  children: ReactNode;
}

export function MenuItem(props: MenuItemProps): ReactElement {
  const { icon: Icon, hint, description, children, ...rest } = props;
  return (
    <DropdownMenu.Item className={ROW} aria-description={description} {...rest}>
      {Icon && <Icon aria-hidden className="size-4 shrink-0 text-muted" />}
      <span className="grow">
        {children}
        {description && (
          <span aria-hidden className="block max-w-72 text-xs text-muted">
            {description}
          </span>
        )}
      </span>
      {hint && <span className="pl-4 text-right text-xs text-muted">{hint}</span>}
    </DropdownMenu.Item>
  );
}

export function MenuSeparator(): ReactElement {
  return <DropdownMenu.Separator className="-mx-1 my-1 h-px bg-line" />;
}

export function Popover(props: SheetProps & { label: string }): ReactElement {
  return (
    <RadixPopover.Root>
      <RadixPopover.Trigger asChild>{props.trigger}</RadixPopover.Trigger>
      <RadixPopover.Portal>
        <RadixPopover.Content
          aria-label={props.label}
          align="end"
          sideOffset={6}
          collisionPadding={8}
          className={clsx(SHEET, 'max-h-(--radix-popper-available-height) w-80 p-4')}
        >
          {props.children}
        </RadixPopover.Content>
      </RadixPopover.Portal>
    </RadixPopover.Root>
  );
}
