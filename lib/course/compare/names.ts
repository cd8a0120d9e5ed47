import {
  choose,
  clip,
  inLanguage,
  PRACTICE_MODEL,
  say,
  type Language,
  type Phrase,
} from '@/lib/core';
import { CATALOGUE } from '@/lib/engine';
import { choiceName, fieldName } from '@/lib/engine/field-names';
import type { Comparison, Side } from './comparison';

const SETTINGS_LENGTH = 40;

/** Each side's strategy, and whichever of its settings the others do not all share. */
export function sideNames({ task, view, sides }: Comparison): Phrase[] {
  const [usual] = choose(CATALOGUE.tasks, task, 'task').strategies;
  const settings = sides.map((side) =>
    settingsOf(view === 'one' ? side : { ...side, seed: undefined }),
  );
  return sides.map(({ strategy = usual }, index) => {
    const { title } = choose(CATALOGUE.strategies, strategy, 'strategy');
    const isShared = ({ en }: Phrase): boolean =>
      settings.every((others) => others.some((it) => it.en === en));
    const own = settings[index].filter((it) => !isShared(it));
    const nameIn = (language: Language): string => {
      const rest = clip(own.map((it) => inLanguage(it, language)).join(', '), SETTINGS_LENGTH);
      return inLanguage(title, language) + (rest && ` · ${rest}`);
    };
    return say(nameIn('en'), nameIn('zh'));
  });
}

/** Such as "openai/gpt-4o-mini", "width 3" and "evaluator › samples 5". */
function settingsOf({ strategy, model = PRACTICE_MODEL, options, ...rest }: Side): Phrase[] {
  return [{ en: model }, ...leavesOf({ ...options, ...rest }, '')];
}

function leavesOf(values: object, prefix: string): Phrase[] {
  return Object.entries(values).flatMap(([name, value]) => {
    if (value === undefined) return [];
    const nested = typeof value === 'object' && value !== null;
    if (nested && !prefix) return leavesOf(value, `${name}.`);
    const field = fieldName(prefix + name) ?? { en: prefix + name };
    const text = nested ? JSON.stringify(value) : String(value);
    const shown = choiceName(prefix + name, text) ?? { en: text };
    return say(
      `${field.en.toLowerCase()} ${shown.en}`,
      `${inLanguage(field, 'zh')} ${inLanguage(shown, 'zh')}`,
    );
  });
}
