import { use, type ReactElement, type ReactNode } from 'react';
import { SchemaFields, type Values } from '@/components/schema-form/schema-fields';
import { Disclosure, SelectField } from '@/components/ui';
import { foldedSettings } from '@/lib/client/folded-settings';
import type { FormField } from '@/lib/client/form-fields';
import { useT } from '@/lib/client/language';
import { dotted, roleName } from '@/lib/client/run-names';
import { withStrategy, type FormOutline, type Setup } from '@/lib/client/setup';
import { unusedStages } from '@/lib/client/unused-stages';
import { PRACTICE_MODEL, ROLES, say, specInputSchema } from '@/lib/core';
import { STRATEGY_GROUPS } from '@/lib/strategies';
import { groupedChoices } from './grouped-choices';
import { ModelField } from './model-field';
import { RoleFields } from './role-fields';
import { Serverless } from './serverless';
import type { ErrorAt } from './use-form-error';

export interface SetupFieldsProps {
  setup: Setup;
  outline: FormOutline;
  errorAt: ErrorAt;
  onChange(setup: Setup): void;
}

const UNPLAYABLE = say(
  'The practice model cannot work this problem out. Choose a real model, or play the model yourself.',
  '练习模型无法解答这道题。请选择真实模型，或亲自扮演模型。',
);
const UNPLAYABLE_HERE = say(
  'The practice model cannot work this problem out, and this page has no real model. Choose an example, or play the model yourself.',
  '练习模型无法解答这道题，而这个页面没有真实模型。请选择一个示例，或亲自扮演模型。',
);

/** The strategy and the model. */
export function MethodFields(props: SetupFieldsProps & { model: string }): ReactElement {
  const { setup, outline, model, errorAt, onChange } = props;
  const t = useT();
  const serverless = use(Serverless);
  const unused = unusedStages(setup, outline.strategy);
  const unplayable = outline.opened && !outline.opened.knowledge;
  const practiceHelp = unplayable ? (
    <span className="text-warn">{t(serverless ? UNPLAYABLE_HERE : UNPLAYABLE)}</span>
  ) : (
    t('It needs no key, and makes mistakes on purpose.', '不需要密钥，而且会故意犯错。')
  );
  return (
    <>
      <SelectField
        label={t('Strategy', '策略')}
        help={
          <>
            {t(outline.strategy.summary)}{' '}
            {unused && <span className="block text-warn">{t(unused)}</span>}
          </>
        }
        error={errorAt('strategy')}
        options={groupedChoices(STRATEGY_GROUPS, outline.strategies, t)}
        value={outline.strategy.id}
        onChange={(strategy) => onChange(withStrategy(setup, strategy))}
      />
      <ModelField
        label={t('Model', '模型')}
        needsReal={Boolean(unplayable)}
        help={model === PRACTICE_MODEL && practiceHelp}
        error={errorAt('model')}
        value={model}
        onChange={(chosen) => onChange({ ...setup, model: chosen })}
      />
    </>
  );
}

/** Goes under a fold's title, so that no setting acts unseen, whether a draft or a link made it. */
export function FoldedSettings(props: Pick<SetupFieldsProps, 'setup' | 'outline'>): ReactNode {
  const t = useT();
  const settings = foldedSettings(props.setup, props.outline);
  if (settings.length === 0) return null;
  return (
    <span className="block text-xs font-normal wrap-anywhere text-user">{t(dotted(settings))}</span>
  );
}

const IN_SIGHT = ['task', 'input', 'strategy', 'model'];
const FOLDED = Object.keys(specInputSchema.shape).filter((place) => !IN_SIGHT.includes(place));

/** Everything else, folded. A fold opens by itself to show an error. */
export function OptionFields(
  props: SetupFieldsProps & { model: string; children?: ReactNode },
): ReactElement {
  const { setup, outline, model, errorAt, onChange, children } = props;
  const t = useT();
  const { fields, roles, strategy } = outline;
  const simulated = [model, ...ROLES.map((role) => setup[role]?.model)].includes(PRACTICE_MODEL);

  const part = (place: 'options' | 'budget' | 'practice', shown: FormField[]): ReactElement => (
    <SchemaFields
      key={strategy.id}
      fields={shown}
      values={setup[place] ?? {}}
      errorAt={(name) => errorAt(`${place}.${name}`)}
      onChange={(values) => onChange({ ...setup, [place]: values })}
    />
  );
  const fold = (title: string, places: string[], content: ReactNode, aside?: string): ReactNode => (
    <Disclosure
      key={places[0]}
      {...{ title, aside }}
      forceOpen={places.some(errorAt)}
      className="border-t border-line py-1"
    >
      {content}
    </Disclosure>
  );
  const title = (
    <>
      <span>{t('Options', '选项')}</span>
      <FoldedSettings {...{ setup, outline }} />
    </>
  );
  return (
    <Disclosure title={title} forceOpen={FOLDED.some(errorAt)}>
      {fields.strategy.length > 0 && <div className="pb-3">{part('options', fields.strategy)}</div>}
      {roles.map((role) =>
        fold(
          t(roleName(role.role)),
          [role.role],
          <RoleFields
            outline={role}
            values={setup[role.role] ?? {}}
            errorAt={errorAt}
            onChange={(values) => onChange({ ...setup, [role.role]: values })}
          />,
          role.kinds && t(role.kinds.chosen.title),
        ),
      )}
      {fold(
        t('Rules and limits', '规则与上限'),
        fields.common.map(({ name }) => `options.${name}`),
        part('options', fields.common),
      )}
      {fold(t('Budget', '预算'), ['budget'], part('budget', fields.budget))}
      {simulated &&
        fold(
          t('The practice model’s mistakes', '练习模型的错误率'),
          ['practice'],
          <>
            <p className="mb-2 text-xs text-muted">
              {t(
                'Each multiplies a usual rate: 0 is never, 2 is twice as often.',
                '每一项都是通常错误率的倍数：0 表示从不，2 表示加倍。',
              )}
            </p>
            {part('practice', fields.practice)}
          </>,
        )}
      {fold(
        t('Seed and more', '随机种子及其他'),
        fields.run.map(({ name }) => name),
        <div className="flex flex-col gap-3">
          <SchemaFields
            fields={fields.run}
            values={setup}
            errorAt={errorAt}
            onChange={(values: Values) => onChange(values as Setup)}
          />
          {children}
        </div>,
      )}
    </Disclosure>
  );
}
