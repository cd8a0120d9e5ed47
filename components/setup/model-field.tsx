import { Download, Feather } from 'lucide-react';
import { useId, useState, type ReactElement, type ReactNode } from 'react';
import { SetUpDialog } from '@/components/local-model/set-up-dialog';
import { Button, SelectField, TextField } from '@/components/ui';
import { useT } from '@/lib/client/language';
import { useLocalModels } from '@/lib/client/local-models';
import { useModels, useProviderModels } from '@/lib/client/queries';
import { modelName } from '@/lib/client/run-names';
import { HUMAN_MODEL, isSmallModel, LOCAL_PREFIX, PRACTICE_MODEL } from '@/lib/core';

interface ModelFieldProps {
  label: string;
  /** `practice`, `human` or `PROVIDER/NAME`. With `inherit`, '' means the run's own model. */
  value: string;
  inherit?: boolean;
  /** The practice model will not do, so a local one is offered. */
  needsReal?: boolean;
  help?: ReactNode;
  error?: string;
  onChange(model: string): void;
}

/** Who answers: the simulator, the person, a local model, or a provider and then a model's name. */
export function ModelField(props: ModelFieldProps): ReactElement {
  const { label, value, inherit, needsReal, help, error, onChange } = props;
  const t = useT();
  const namesId = useId();
  const providers = useModels().data?.providers ?? [];
  const local = useLocalModels().data;
  const [settingUp, setSettingUp] = useState(false);

  const prefix = value.slice(0, value.indexOf('/') + 1);
  const here = local?.ready.find(({ model }) => model === value);
  const provider = here ? undefined : providers.find(({ id }) => `${id}/` === prefix);
  const typed = prefix !== '' && (provider !== undefined || prefix !== LOCAL_PREFIX);
  const source = typed ? prefix : value;
  const listed = useProviderModels(provider?.ready ? provider.id : undefined);
  const names = new Set([...(provider?.models ?? []), ...listed]);

  const options = [
    ...(inherit ? [{ value: '', label: t('The run’s model', '与整次运行相同') }] : []),
    { value: PRACTICE_MODEL, label: t('Practice model (simulator)', '练习模型（模拟器）') },
    { value: HUMAN_MODEL, label: t(modelName(HUMAN_MODEL)) },
    ...(local?.ready ?? []).map(({ model, title }) => ({
      value: model,
      label: isSmallModel(model)
        ? t(`${title} (small, local)`, `${title}（本地小模型）`)
        : t(`${title} (local)`, `${title}（本地）`),
    })),
    ...providers.map(({ id, title, ready }) => ({
      value: `${id}/`,
      label: ready ? title : t(`${title} (not set up)`, `${title}（未配置）`),
    })),
  ];
  if (!options.some((it) => it.value === source)) options.push({ value: source, label: source });
  const choose = (chosen: string): void => {
    const [first = ''] = providers.find(({ id }) => `${id}/` === chosen)?.models ?? [];
    onChange(chosen + first);
  };

  // A link or a fork may name a local model that this machine lacks.
  const lacking = !typed && prefix === LOCAL_PREFIX && !here;
  const offered = lacking || provider?.ready === false || (needsReal && value === PRACTICE_MODEL);
  const usable = lacking ? undefined : local?.ready[0];
  const small = t(
    'It needs no key. It is small, so expect mistakes that a large model would not make.',
    '不需要密钥。它很小，会犯一些大模型不会犯的错误。',
  );
  return (
    <div className="flex flex-col gap-2">
      <SelectField
        {...{ label, options }}
        value={source}
        help={provider?.advice ? t(provider.advice) : here && isSmallModel(value) ? small : help}
        error={typed ? undefined : error}
        onChange={choose}
      />
      {typed && (
        <>
          <TextField
            hideLabel
            label={t('Name at the provider', '模型名称')}
            placeholder={t('The model’s name', '模型名称')}
            list={namesId}
            spellCheck={false}
            error={error}
            value={value.slice(prefix.length)}
            onChange={(name) => onChange(source + name.trim())}
          />
          <datalist id={namesId}>
            {[...names].map((name) => (
              <option key={name} value={name} />
            ))}
          </datalist>
        </>
      )}
      {local && offered && (
        <Button
          size="sm"
          icon={usable ? Feather : Download}
          onClick={() => (usable ? onChange(usable.model) : setSettingUp(true))}
        >
          <span className="truncate">
            {usable
              ? t(`Use ${usable.title}, with no key`, `使用 ${usable.title}，无需密钥`)
              : t('Set up a local model', '安装本地模型')}
          </span>
        </Button>
      )}
      {settingUp && (
        <SetUpDialog
          offer={local?.offers.find(({ name }) => LOCAL_PREFIX + name === value)?.name}
          onReady={onChange}
          onClose={() => setSettingUp(false)}
        />
      )}
    </div>
  );
}
