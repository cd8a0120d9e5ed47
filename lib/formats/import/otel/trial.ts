import type { Attributes, TrialRecord } from '@/lib/core';
import { fieldsOf, firstText } from '../agents/fields';
import { structured } from './dialects/dialect';

/** Where each library puts what its user adds to a trace. */
const OWN =
  /^(?:ai\.telemetry\.metadata|traceloop\.association\.properties|metadata|thoughtscope|eval|evaluation)\./;
const MAY_TELL = /task|trial|reward|passed|epoch/;

/** Adds what attributes such as `task.id`, `trial` and `reward` say. There is no convention for them. */
export function noteTrial(trial: TrialRecord, attributes: Attributes): void {
  for (const key in attributes) {
    const value = attributes[key];
    if (key === 'metadata' && typeof value === 'string' && MAY_TELL.test(value)) {
      const { metadata, ...inner } = fieldsOf(structured(value));
      noteTrial(trial, inner as Attributes);
    }
    if (!MAY_TELL.test(key)) continue;
    const name = key.replace(OWN, '').toLowerCase().replace(/[._]/g, '');
    const text = firstText(value);
    if (name === 'taskid' || name === 'task' || name === 'trialtask')
      trial.task = text ?? trial.task;
    else if (name === 'trial' || name === 'trialid' || name === 'epoch')
      trial.id = text ?? trial.id;
    else if (/^(trial)?reward$/.test(name) && Number.isFinite(Number(text)))
      trial.reward = Number(text);
    else if (/^(trial)?passed$/.test(name) && /^(true|false)$/i.test(String(value))) {
      trial.passed = /true/i.test(String(value));
    }
  }
}

/** Only a reward of 0 or 1 is plainly a failure or a pass. */
export function recordedTrial(noted: TrialRecord): TrialRecord | undefined {
  if (Object.keys(noted).length === 0) return undefined;
  const { reward, passed = reward === 1 ? true : reward === 0 ? false : undefined } = noted;
  return { ...noted, passed };
}
