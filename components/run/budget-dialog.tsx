import { useState, type ReactElement } from 'react';
import { SchemaFields, type Values } from '@/components/schema-form/schema-fields';
import { Button, Dialog, Form } from '@/components/ui';
import { formFieldsOf } from '@/lib/client/form-fields';
import { useT } from '@/lib/client/language';
import { useRun, useSession } from '@/lib/client/run-context';
import { whyNoCap, type TypedNumber } from '@/lib/client/typed-number';
import { budgetSchema, DEFAULT_BUDGET, LIMITS, type Budget } from '@/lib/core';

/** Doubles the cap on money if that is what has paused the run, and else the other limits. */
function raised(budget: Budget, ofMoney: boolean): Budget {
  const twice = Object.fromEntries(
    Object.entries(budget).map(([name, most]) => [
      name,
      (name === 'cost') === ofMoney ? most * 2 : most,
    ]),
  );
  if (twice.thoughts > LIMITS.thoughts) twice.thoughts = LIMITS.thoughts;
  return twice;
}

export function BudgetDialog({ onClose }: { onClose(): void }): ReactElement {
  const t = useT();
  const session = useSession();
  const budget = useRun((state) => state.whole.spec.budget);
  const ofMoney = useRun((state) => state.run?.outcome !== 'budget');
  const [values, setValues] = useState<Values>(() => raised(budget, ofMoney));
  const submit = (): void => {
    if (Object.values(values).some((it) => whyNoCap(it as TypedNumber))) return;
    const emptied = Object.fromEntries(Object.keys(budget).map((name) => [name, null]));
    void session.resume({ ...emptied, ...values });
    onClose();
  };
  return (
    <Dialog
      title={t('Raise the budget', '调高预算')}
      description={t(
        'The limits count the whole run, with what it has used so far. Larger ones are filled in.',
        '上限针对整次运行，包括已经用掉的部分。已预填更高的上限。',
      )}
      onClose={onClose}
    >
      <Form className="flex flex-col gap-4" onSubmit={submit}>
        <SchemaFields
          fields={formFieldsOf(budgetSchema, DEFAULT_BUDGET)}
          values={values}
          errorAt={(name) => {
            const why = whyNoCap(values[name] as TypedNumber);
            return why && t(why);
          }}
          onChange={setValues}
        />
        <Button type="submit" variant="primary" className="self-end">
          {t('Resume', '继续')}
        </Button>
      </Form>
    </Dialog>
  );
}
