import { useState, type ReactElement } from 'react';
import {
  CapField,
  CheckField,
  SelectField,
  TextArea,
  TextField,
  TypedNumberField,
} from '@/components/ui';
import type { FormField } from '@/lib/client/form-fields';
import { useT } from '@/lib/client/language';
import { choiceName } from '@/lib/engine/field-names';

export type Values = Record<string, unknown>;

interface SchemaFieldsProps {
  fields: FormField[];
  /** Only what the person has set. */
  values: Values;
  errorAt?(name: string): string | undefined;
  onChange(values: Values): void;
}

/** A form made from an options schema. An empty field shows its default, and sends nothing. */
export function SchemaFields(props: SchemaFieldsProps): ReactElement {
  const { fields, values, errorAt, onChange } = props;
  const set = (name: string, value: unknown): void => {
    const { [name]: old, ...others } = values;
    onChange(value === undefined ? others : { ...others, [name]: value });
  };
  return (
    <div className="grid grid-cols-2 gap-x-2 gap-y-3">
      {fields.map((field) => (
        <SchemaField
          key={field.name}
          field={field}
          value={values[field.name]}
          error={errorAt?.(field.name)}
          onChange={(value) => set(field.name, value)}
        />
      ))}
    </div>
  );
}

interface SchemaFieldProps {
  field: FormField;
  value: unknown;
  error?: string;
  onChange(value: unknown): void;
}

function SchemaField({ field, value, error, onChange }: SchemaFieldProps): ReactElement {
  const t = useT();
  const { kind, fallback } = field;
  const help = field.help && t(field.help);
  const narrow = kind === 'number' && !help && !error && typeof value !== 'string';
  const frame = {
    label: t(field.label),
    help,
    error,
    className: narrow ? 'justify-end' : 'col-span-2',
  };
  const placeholder = fallback === undefined ? t('default', '默认') : asText(fallback);
  switch (kind) {
    case 'boolean':
      return <CheckField {...frame} checked={Boolean(value ?? fallback)} onChange={onChange} />;
    case 'number': {
      const typed = typeof value === 'number' || typeof value === 'string' ? value : undefined;
      const number = { ...frame, value: typed, onChange };
      if (field.name === 'cost') {
        return <CapField {...number} {...(fallback !== undefined && { placeholder })} />;
      }
      const { min, max, whole } = field;
      return <TypedNumberField {...{ ...number, placeholder, min, max }} step={whole ? 1 : 0.1} />;
    }
    case 'choice': {
      const unset = fallback === undefined ? [{ value: '', label: placeholder }] : [];
      return (
        <SelectField
          {...frame}
          options={[
            ...unset,
            ...field.choices.map((it) => ({
              value: it,
              label: t(choiceName(field.name, it) ?? { en: it }),
            })),
          ]}
          value={String(value ?? fallback ?? '')}
          onChange={(choice) => onChange(choice || undefined)}
        />
      );
    }
    case 'text':
      return (
        <TextField
          {...frame}
          placeholder={placeholder}
          value={String(value ?? '')}
          onChange={(text) => onChange(text || undefined)}
        />
      );
    case 'group':
      return (
        <fieldset className="col-span-2 min-w-0 rounded-lg border border-line px-2 pt-1 pb-2">
          <legend className="px-1 text-xs font-medium">{frame.label}</legend>
          <SchemaFields fields={field.parts} values={Object(value)} onChange={onChange} />
        </fieldset>
      );
    case 'json':
      return <JsonField {...frame} placeholder={placeholder} value={value} onChange={onChange} />;
  }
}

function asText(value: unknown): string {
  return typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
}

/** Text that is no JSON goes on as text, for the option's own schema to accept or refuse. */
function fromText(text: string): unknown {
  if (text.trim() === '') return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

interface JsonFieldProps extends Omit<SchemaFieldProps, 'field'> {
  label: string;
  placeholder: string;
}

function JsonField({ value, onChange, ...frame }: JsonFieldProps): ReactElement {
  const [typedText, setText] = useState('');
  // The value may also change from outside, as when a draft is discarded.
  const text = asText(fromText(typedText)) === asText(value) ? typedText : asText(value);
  return (
    <TextArea
      {...frame}
      mono
      value={text}
      onChange={(typed) => {
        setText(typed);
        onChange(fromText(typed));
      }}
    />
  );
}
