import type { ReactElement } from 'react';
import { SelectField } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { COMBINATION_NAMES, combinationSchema, type Combination } from '@/lib/core';

interface CombineFieldProps {
  value: Combination;
  className?: string;
  onChange(value: Combination): void;
}

export function CombineField({ onChange, ...props }: CombineFieldProps): ReactElement {
  const t = useT();
  return (
    <SelectField
      {...props}
      label={t('Score a sample by', '样本的分数取')}
      options={combinationSchema.options.map((by) => ({
        value: by,
        label: t(COMBINATION_NAMES[by]),
      }))}
      onChange={(by) => onChange(combinationSchema.parse(by))}
    />
  );
}
