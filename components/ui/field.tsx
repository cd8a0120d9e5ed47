import clsx from 'clsx';
import { ChevronDown, CircleAlert } from 'lucide-react';
import { useId, type ComponentProps, type ReactElement, type ReactNode } from 'react';

const CONTROL =
  'w-full min-w-0 rounded-lg border border-line-strong/60 bg-surface px-2.5 text-sm text-ink placeholder:text-muted hover:border-line-strong disabled:opacity-50 aria-invalid:border-bad';

interface Labelled {
  label: string;
  hideLabel?: boolean;
  help?: ReactNode;
  error?: string | null;
  className?: string;
}

type FieldProps<Tag extends 'input' | 'textarea' | 'select', Value> = Labelled &
  Omit<ComponentProps<Tag>, 'value' | 'onChange'> & { value: Value; onChange(value: Value): void };

interface ControlProps {
  id: string;
  'aria-invalid': boolean;
  'aria-describedby'?: string;
}

function Remarks({ id, help, error }: Omit<Labelled, 'label'> & { id: string }): ReactNode {
  if (error) {
    return (
      <p id={id} role="alert" className="flex gap-1.5 text-xs wrap-anywhere text-bad">
        <CircleAlert aria-hidden className="mt-px size-3.5 shrink-0" />
        {error}
      </p>
    );
  }
  if (!help) return null;
  return (
    <p id={id} className="text-xs leading-snug text-muted">
      {help}
    </p>
  );
}

/** Puts a label above a control, and its help or error below. The other props go to the control. */
function useFrame<Props extends Labelled>(
  props: Props,
): [Omit<Props, keyof Labelled> & ControlProps, (control: ReactNode) => ReactElement] {
  const { label, hideLabel, help, error, className, ...rest } = props;
  const id = useId();
  const remarks = help || error ? `${id}-remarks` : undefined;
  const frame = (control: ReactNode): ReactElement => (
    <div className={clsx('flex min-w-0 flex-col gap-1', className)}>
      <label htmlFor={id} className={hideLabel ? 'sr-only' : 'text-xs font-medium text-ink'}>
        {label}
      </label>
      {control}
      <Remarks id={`${id}-remarks`} help={help} error={error} />
    </div>
  );
  return [{ ...rest, id, 'aria-invalid': Boolean(error), 'aria-describedby': remarks }, frame];
}

export function TextField({ onChange, ...props }: FieldProps<'input', string>): ReactElement {
  const [control, frame] = useFrame(props);
  return frame(
    <input
      autoComplete="off"
      {...control}
      className={clsx(CONTROL, 'h-9')}
      onChange={({ target }) => onChange(target.value)}
    />,
  );
}

export function TextArea(given: FieldProps<'textarea', string> & { mono?: boolean }): ReactElement {
  const { onChange, mono, ...props } = given;
  const [control, frame] = useFrame(props);
  return frame(
    <textarea
      rows={3}
      spellCheck={!mono}
      {...control}
      className={clsx(CONTROL, 'resize-y py-[0.45rem]', mono && 'font-mono text-xs')}
      onChange={({ target }) => onChange(target.value)}
    />,
  );
}

export interface Choice {
  value: string;
  label: string;
  disabled?: boolean;
  /** The heading that it stands under. */
  group?: string;
}

function Choices({ options }: { options: readonly Choice[] }): ReactNode {
  return [...new Set(options.map(({ group }) => group))].map((group) => {
    const members = options
      .filter((it) => it.group === group)
      .map(({ value, label, disabled }) => (
        <option key={value} value={value} disabled={disabled}>
          {label}
        </option>
      ));
    if (group === undefined) return members;
    return (
      <optgroup key={group} label={group}>
        {members}
      </optgroup>
    );
  });
}

export function SelectField(
  given: FieldProps<'select', string> & { options: readonly Choice[] },
): ReactElement {
  const { options, onChange, ...props } = given;
  const [control, frame] = useFrame(props);
  return frame(
    <div className="relative">
      <select
        {...control}
        className={clsx(CONTROL, 'h-9 cursor-pointer appearance-none truncate pr-7')}
        onChange={({ target }) => onChange(target.value)}
      >
        <Choices options={options} />
      </select>
      <ChevronDown
        aria-hidden
        className="pointer-events-none absolute top-2.5 right-2 size-4 text-muted"
      />
    </div>,
  );
}

interface CheckProps extends Omit<Labelled, 'hideLabel'> {
  checked: boolean;
  disabled?: boolean;
  onChange(checked: boolean): void;
}

export function CheckField(props: CheckProps): ReactElement {
  const { label, help, error, className, checked, disabled, onChange } = props;
  const id = useId();
  return (
    <div className={clsx('flex flex-col gap-1', className)}>
      <label className="flex min-h-6 cursor-pointer items-center gap-2 text-xs font-medium">
        <input
          type="checkbox"
          checked={checked}
          disabled={disabled}
          aria-describedby={help || error ? id : undefined}
          className="size-4 shrink-0 accent-accent"
          onChange={({ target }) => onChange(target.checked)}
        />
        {label}
      </label>
      <Remarks id={id} help={help} error={error} />
    </div>
  );
}
