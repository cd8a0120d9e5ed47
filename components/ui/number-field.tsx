import { useState, type ComponentProps, type KeyboardEvent, type ReactElement } from 'react';
import { useT } from '@/lib/client/language';
import { readTyped, whyNoCap, whyUnread, type TypedNumber } from '@/lib/client/typed-number';
import { TextField } from './field';

type Frame = Omit<ComponentProps<typeof TextField>, 'value' | 'onChange' | 'min' | 'max' | 'step'>;

interface NumberProps<Value> extends Frame {
  /** These three are for the arrow keys. */
  min?: number;
  max?: number;
  step?: number;
  value: Value;
  onChange(value: Value): void;
}

const ARROWS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };

/** A text field, since a browser's own field for numbers drops the comma of "0,5" and reads 5. */
export function TypedNumberField(props: NumberProps<TypedNumber>): ReactElement {
  const { value, onChange, min, max, step = 1, error, onKeyDown, ...frame } = props;
  const t = useT();
  const [typed, setTyped] = useState('');
  const number = typeof value === 'number' ? value : undefined;
  const nudge = (event: KeyboardEvent<HTMLInputElement>): void => {
    onKeyDown?.(event);
    if (!(event.key in ARROWS) || typeof value === 'string') return;
    event.preventDefault();
    const moved = Number(((number ?? 0) + ARROWS[event.key] * step).toPrecision(12));
    onChange(Math.min(max ?? Infinity, Math.max(min ?? -Infinity, moved)));
  };
  return (
    <TextField
      role="spinbutton"
      inputMode="decimal"
      aria-valuenow={number}
      aria-valuemin={min}
      aria-valuemax={max}
      {...frame}
      error={typeof value === 'string' ? t(whyUnread(value)) : error}
      value={readTyped(typed) === value ? typed : String(value ?? '')}
      onKeyDown={nudge}
      onChange={(text) => {
        setTyped(text);
        onChange(readTyped(text));
      }}
    />
  );
}

/** Its value is undefined while it is empty, or says that it holds no number. */
export function NumberField(props: NumberProps<number | undefined>): ReactElement {
  const [unread, setUnread] = useState<string>();
  return (
    <TypedNumberField
      {...props}
      value={props.value ?? unread}
      onChange={(typed) => {
        setUnread(typeof typed === 'string' ? typed : undefined);
        props.onChange(typeof typed === 'string' ? undefined : typed);
      }}
    />
  );
}

/** The one field for a cap. Empty, it means no cap. */
export function CapField(
  props: Omit<NumberProps<TypedNumber>, 'label'> & { label?: string },
): ReactElement {
  const t = useT();
  const why = whyNoCap(props.value);
  return (
    <TypedNumberField
      label={t('Spending cap', '花费上限')}
      placeholder={t('no cap', '不设上限')}
      min={0}
      step={0.1}
      {...props}
      error={why ? t(why) : props.error}
    />
  );
}
