import { Download } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { Button, Dialog, Loading, Notice, SelectField, TextField } from '@/components/ui';
import { useT } from '@/lib/client/language';
import {
  isSettingUp,
  useLocalChange,
  useLocalModels,
  useLocalPlan,
} from '@/lib/client/local-models';
import {
  describePlan,
  joinPhrases,
  phraseOf,
  type LocalModelsView,
  type LocalPlan,
} from '@/lib/core';
import { SetupProgress } from './setup-progress';

interface SetUpDialogProps {
  /** The offer to start with. Without it, the best that can be had. */
  offer?: string;
  onReady?(model: string): void;
  onClose(): void;
}

/** Says what a model takes, and then sets it up. The server goes on if the dialog is closed. */
export function SetUpDialog({ offer, onReady, onClose }: SetUpDialogProps): ReactElement {
  const t = useT();
  const { data: view, error } = useLocalModels();
  const change = useLocalChange();
  const working = isSettingUp(view);
  // An earlier set-up's outcome is not this dialog's.
  const [watched, setWatched] = useState(false);
  if (!watched && (working || change.isSuccess)) setWatched(true);
  const outcome = watched ? view?.setup : undefined;
  const model = outcome?.model;
  useEffect(() => {
    if (!model) return;
    onReady?.(model);
    onClose();
  }, [model, onReady, onClose]);

  const failed = error ?? change.error;
  const why = failed ? phraseOf(failed) : outcome?.error;
  return (
    <Dialog
      title={t('Set up a local model', '安装本地模型')}
      description={t(
        'A small open model that runs on this machine, with no key and no bill. It is often wrong, which gives you something to correct.',
        '一个在本机运行的小型开放模型，不需要密钥，也不花钱。它经常出错，正好留给你来纠正。',
      )}
      onClose={onClose}
    >
      <div className="flex flex-col gap-3">
        {why && <Notice tone="bad">{t(why)}</Notice>}
        {view?.setup && working && <SetupProgress setup={view.setup} />}
        {view && (
          <Choice
            {...{ offer, offers: view.offers, hidden: working, busy: change.isPending }}
            onAgree={(name) => change.mutate({ setUp: name })}
          />
        )}
        {!view && !error && <Loading />}
      </div>
    </Dialog>
  );
}

const OWN_FILE = '';

interface ChoiceProps {
  offer?: string;
  offers: LocalModelsView['offers'];
  /** It keeps what was chosen, for the case that the set-up fails. */
  hidden: boolean;
  busy: boolean;
  onAgree(name: string): void;
}

function Choice({ offer, offers, hidden, busy, onAgree }: ChoiceProps): ReactElement | null {
  const t = useT();
  const [asked, setAsked] = useState(offer);
  const [path, setPath] = useState<string | null>(null);
  const plan = useLocalPlan(asked, !hidden && asked !== OWN_FILE);
  if (hidden) return null;
  const shown = path === null ? (asked ?? plan.data?.name ?? offers[0].name) : OWN_FILE;
  const summary = offers.find(({ name }) => name === shown)?.summary;
  const settled = path === null || (asked !== OWN_FILE && asked === path.trim());
  const agreed = settled && !plan.isError ? plan.data : undefined;
  const look = (): void => (settled ? void plan.refetch() : setAsked(path.trim()));
  return (
    <>
      <SelectField
        label={t('Open model', '开放模型')}
        help={summary && t(summary)}
        value={shown}
        options={[
          ...offers.map(({ name, title }) => ({ value: name, label: title })),
          { value: OWN_FILE, label: t('A GGUF file on this machine…', '本机上的 GGUF 文件…') },
        ]}
        onChange={(name) => {
          setAsked(name);
          setPath(name === OWN_FILE ? '' : null);
        }}
      />
      {path !== null && (
        <TextField
          label={t('Path of the file', '文件路径')}
          spellCheck={false}
          value={path}
          onChange={setPath}
          onKeyDown={({ key }) => key === 'Enter' && look()}
        />
      )}
      {settled && plan.error && <Notice tone="bad">{t(phraseOf(plan.error))}</Notice>}
      {agreed && <Terms plan={agreed} />}
      <Button
        variant="primary"
        className="self-end"
        icon={agreed ? Download : undefined}
        busy={busy || plan.isFetching}
        disabled={path?.trim() === ''}
        onClick={() => (agreed ? onAgree(agreed.name) : look())}
      >
        {agreed
          ? t('Set it up', '开始安装')
          : path === null
            ? t('Look up its size', '查询大小')
            : t('Check the file', '检查文件')}
      </Button>
    </>
  );
}

function Terms({ plan }: { plan: LocalPlan }): ReactElement {
  const t = useT();
  return (
    <>
      {plan.notes.length > 0 && <Notice tone="warn">{t(joinPhrases(...plan.notes))}</Notice>}
      <p className="rounded-xl bg-sunken px-3 py-2 text-sm wrap-anywhere">
        {t(joinPhrases(...describePlan(plan)))}{' '}
        {plan.page && (
          <a href={plan.page} target="_blank" rel="noreferrer" className="text-accent underline">
            {t('The publisher’s page', '发布者的页面')}
          </a>
        )}
      </p>
    </>
  );
}
