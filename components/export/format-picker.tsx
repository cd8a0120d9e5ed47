import { useId, type ReactElement } from 'react';
import { useT } from '@/lib/client/language';
import type { Exporter } from '@/lib/formats/export/exporter';

interface FormatPickerProps {
  exporters: Exporter[];
  value: Exporter;
  onChange(exporter: Exporter): void;
}

export function FormatPicker({ exporters, value, onChange }: FormatPickerProps): ReactElement {
  const t = useT();
  const name = useId();
  return (
    <fieldset aria-describedby={name}>
      <legend className="sr-only">{t('Format', '格式')}</legend>
      <div className="flex flex-wrap gap-1.5">
        {exporters.map((exporter) => (
          <label
            key={exporter.id}
            className="relative flex h-9 items-center rounded-lg border border-line px-3 text-sm font-medium outline-offset-2 outline-accent hover:bg-sunken has-checked:border-accent has-checked:bg-accent-soft has-checked:text-accent has-focus-visible:outline-2"
          >
            <input
              type="radio"
              name={name}
              checked={exporter === value}
              onChange={() => onChange(exporter)}
              className="absolute inset-0 size-full cursor-pointer opacity-0"
            />
            {t(exporter.title)}
          </label>
        ))}
      </div>
      <p id={name} className="mt-2 text-xs text-muted">
        {t(value.summary)}
      </p>
    </fieldset>
  );
}
