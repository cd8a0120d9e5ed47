import type { z } from 'zod';
import { clip, say, type Phrase } from './phrase';

const RULES = new Map<string, Phrase>();

/** The message of a schema's own check, in each language: `.refine(test, rule(say(…)))`. */
export function rule(phrase: Phrase): string {
  RULES.set(phrase.en, phrase);
  return phrase.en;
}

const KINDS: Record<string, Phrase> = {
  int: say('a whole number', '整数'),
  number: say('a number', '数字'),
  string: say('text', '文本'),
  boolean: say('true or false', ' true 或 false'),
  array: say('a list', '列表'),
  tuple: say('a list', '列表'),
  object: say('named fields, as in {"a": 1}', '带名称的字段，如 {"a": 1}'),
  record: say('named fields, as in {"a": 1}', '带名称的字段，如 {"a": 1}'),
};

/** A validator's complaint as a sentence. `known` has the fields that the value may have. */
export function describeIssue(issue: z.core.$ZodIssue, known: string[] = []): Phrase {
  if (issue.code === 'unrecognized_keys') {
    if (known.length === 0) return say('there is no such field.', '没有这个字段。');
    const names = known.join(', ');
    return say(`there is no such field. Choose from: ${names}.`, `没有这个字段。可用：${names}。`);
  }
  if (issue.input === undefined) return say('this is required.', '此项必填。');
  if (issue.code === 'invalid_union' && 'options' in issue && Array.isArray(issue.options)) {
    const names = issue.options.join(', ');
    return say(`expected one of: ${names}.`, `应为以下之一：${names}。`);
  }
  if (issue.code === 'too_small' && issue.origin === 'string' && issue.minimum === 1) {
    return say('this cannot be empty.', '此项不能为空。');
  }
  const { input } = issue;
  const given = clip(typeof input === 'number' ? String(input) : (JSON.stringify(input) ?? ''), 60);
  const { en, zh = en } = RULES.get(issue.message) ?? expectationOf(issue);
  return say(`${en} (got ${given}).`, `${zh}（收到 ${given}）。`);
}

function expectationOf(issue: z.core.$ZodIssue): Phrase {
  const kind = issue.code === 'invalid_type' && KINDS[issue.expected];
  if (kind) return say(`expected ${kind.en}`, `应为${kind.zh}`);
  if (issue.code === 'too_small' || issue.code === 'too_big') return boundOf(issue);
  if (issue.code === 'invalid_value') {
    const names = issue.values.map(String).join(', ');
    return say(`expected one of: ${names}`, `应为以下之一：${names}`);
  }
  if (issue.code === 'invalid_format' && issue.format === 'url') {
    return say(
      'expected an address such as https://example.org',
      '应为网址，如 https://example.org',
    );
  }
  if (issue.code === 'invalid_key') return say('this name cannot be used', '不能使用这个名称');
  if (issue.code === 'custom') return { en: issue.message };
  return say('this is not in a form that can be read', '无法识别这种写法');
}

function boundOf(issue: z.core.$ZodIssueTooSmall | z.core.$ZodIssueTooBig): Phrase {
  const small = issue.code === 'too_small';
  const limit = small ? issue.minimum : issue.maximum;
  const side = small ? say('at least', '至少') : say('at most', '最多');
  if (issue.origin === 'string' || issue.origin === 'array') {
    const unit = issue.origin === 'string' ? say('character', '个字符') : say('item', '项');
    const units = `${unit.en}${limit === 1 ? '' : 's'}`;
    return say(`expected ${side.en} ${limit} ${units}`, `${side.zh} ${limit} ${unit.zh}`);
  }
  if (issue.inclusive) {
    return say(`must be ${side.en} ${limit}`, `不能${small ? '小' : '大'}于 ${limit}`);
  }
  return small
    ? say(`must be more than ${limit}`, `必须大于 ${limit}`)
    : say(`must be less than ${limit}`, `必须小于 ${limit}`);
}
