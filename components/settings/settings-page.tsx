'use client';

import type { ReactElement, ReactNode } from 'react';
import { LocalModelList } from '@/components/local-model/local-model-list';
import {
  Empty,
  FactList,
  FailureMessage,
  Heading,
  Loading,
  Notice,
  Page,
  SimulatorLabel,
} from '@/components/ui';
import { useT } from '@/lib/client/language';
import { useModels } from '@/lib/client/queries';
import { PRACTICE_MODEL, type ModelsView } from '@/lib/core';
import { ProviderRow } from './provider-row';

const EXAMPLE = `{
  "defaultModel": "lab/my-model",
  "providers": {
    "lab": { "baseUrl": "http://localhost:9000/v1", "apiKeyEnv": "LAB_KEY" }
  },
  "prices": { "lab/my-model": { "input": 0.2, "output": 0.8 } }
}`;

export function SettingsPage(): ReactElement {
  const t = useT();
  const { data, error } = useModels();
  if (error) return <FailureMessage error={error} />;
  if (!data) return <Loading />;
  if (data.viewOnly) {
    return <Empty>{t('Settings are not shown to viewers.', '查看者无法查看设置。')}</Empty>;
  }
  const hosted = data.providers.filter(({ local }) => !local);
  const groups = [
    [t('Model services', '模型服务'), hosted.toSorted((a, b) => Number(b.ready) - Number(a.ready))],
    [t('Servers on this machine', '本机上的服务器'), data.providers.filter(({ local }) => local)],
  ] as const;
  return (
    <Page
      title={t('Settings', '设置')}
      lead={t(
        'Keys and addresses come from the environment, a .env file or the config file, and a key never reaches this page. A change in either file takes effect at once.',
        '密钥和地址来自环境变量、.env 文件或配置文件，密钥不会传到本页面。修改这两个文件后立即生效，无需重启。',
      )}
    >
      {data.configProblem && (
        <div className="mb-8 wrap-anywhere">
          <Notice tone="bad">{t(data.configProblem)}</Notice>
        </div>
      )}
      <Section title={t('Local models', '本地模型')}>
        <LocalModelList />
      </Section>
      {groups
        .filter(([, providers]) => providers.length > 0)
        .map(([title, providers]) => (
          <Section key={title} title={title}>
            <ul className="divide-y divide-line rounded-xl border border-line bg-surface">
              {providers.map((provider) => (
                <ProviderRow key={provider.id} provider={provider} />
              ))}
            </ul>
          </Section>
        ))}
      <Section title={t('Config file', '配置文件')}>
        <ConfigFacts view={data} />
        <p className="mt-4 text-sm text-muted">
          {t(
            'The file is JSON, and may have comments. This adds a server of your own, with its price per million tokens:',
            '该文件是 JSON，可以带注释。下面的示例添加了一台自己的服务器，并设置了每百万词元的价格：',
          )}
        </p>
        <pre className="mt-2 rounded-xl bg-sunken p-3 font-mono text-xs whitespace-pre-wrap wrap-anywhere">
          {EXAMPLE}
        </pre>
      </Section>
    </Page>
  );
}

function Section({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <section aria-label={title} className="mb-8">
      <Heading>{title}</Heading>
      <div className="mt-2">{children}</div>
    </section>
  );
}

function ConfigFacts({ view }: { view: ModelsView }): ReactElement {
  const t = useT();
  const prices = Object.entries(view.prices).map(([model, { input, output }]) => (
    <div key={model}>
      {t(`${model}: ${input} in, ${output} out`, `${model}：输入 ${input}，输出 ${output}`)}
    </div>
  ));
  const defaultModel = (
    <>
      {view.defaultModel} {view.defaultModel === PRACTICE_MODEL && <SimulatorLabel />}
    </>
  );
  const none = t('None', '无');
  return (
    <FactList
      rows={[
        [t('Place', '位置'), view.configFile],
        [t('Default model', '默认模型'), defaultModel],
        [
          t('Prices', '价格'),
          prices.length > 0 ? prices : t('None, so costs are unknown', '未设置，因此花费未知'),
        ],
        [t('Toolboxes', '工具箱'), view.toolboxes.join(', ') || none],
        [t('HTTP evaluators', 'HTTP 评估器'), view.httpEvaluators.join(', ') || none],
      ]}
    />
  );
}
