import { inLanguage, say, type Phrase } from '@/lib/core';
import { choiceName } from '@/lib/engine/field-names';
import type { FormField } from './form-fields';
import type { RoleOutline } from './role-outline';
import { roleName } from './run-names';
import type { FormOutline, Setup } from './setup';

type Values = Record<string, unknown>;

/** All that a set-up's folded options change, so that the form can say it while they are shut. */
export function foldedSettings(setup: Setup, { fields, roles }: FormOutline): Phrase[] {
  return [
    ...roles.flatMap((role) => ofRole(role, setup[role.role] ?? {})),
    ...changedIn([...fields.strategy, ...fields.common], setup.options),
    ...changedIn(fields.budget, setup.budget),
    ...changedIn(fields.practice, setup.practice),
    ...changedIn(fields.run, setup),
    ...(setup.name ? [pair(say('Name', '名称'), { en: setup.name })] : []),
    ...(setup.paused ? [say('Waits for you', '先等你操作')] : []),
  ];
}

function ofRole({ role, kinds, fields, prompt }: RoleOutline, values: Values): Phrase[] {
  const ownPrompt = values.prompt !== undefined && values.prompt !== prompt?.template;
  return [
    ...(kinds && kinds.chosen.id !== kinds.usual ? [kinds.chosen.title] : []),
    ...(ownPrompt ? [say('your own prompt', '你自己的提示词')] : []),
    ...(values.model ? [{ en: String(values.model) }] : []),
    ...changedIn(fields, values),
  ].map((it) => pair(roleName(role), it));
}

function changedIn(fields: FormField[], values: Values = {}): Phrase[] {
  return fields.flatMap(({ name, label, kind, parts, fallback }): Phrase[] => {
    const value = values[name];
    if (value === undefined || JSON.stringify(value) === JSON.stringify(fallback)) return [];
    if (kind === 'group') return changedIn(parts, Object(value));
    if (kind === 'json' || kind === 'text') return [label];
    const onOrOff = value ? say('on', '开') : say('off', '关');
    const shown =
      kind === 'boolean' ? onOrOff : (choiceName(name, String(value)) ?? { en: String(value) });
    return [pair(label, shown, say(' ', ' '))];
  });
}

function pair(first: Phrase, second: Phrase, between = say(': ', '：')): Phrase {
  const parts = [first, between, second];
  return say(
    parts.map(({ en }) => en).join(''),
    parts.map((part) => inLanguage(part, 'zh')).join(''),
  );
}
