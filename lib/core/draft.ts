import { merged } from './merged';
import { stateChange } from './step-list';
import type { Context, Draft } from './strategy';
import type { CheckFinding, Problem, CheckVerdict } from './task';
import type { Birth, Thought } from './thought';
import type { Json } from './validate';

/**
 * The fields of a thought that stands at a state. With `checks`, the rules judge the state. A key's
 * verdict is recorded for people and is no ruling, since a search acts on those.
 */
export function draftAt(problem: Problem, state: Json, checks: boolean): Omit<Draft, 'text'> {
  const base = {
    kind: 'step' as const,
    state,
    key: problem.key(state),
    picture: problem.picture?.(state),
    facts: problem.facts?.(state),
  };
  if (!checks) return base;
  const standing = problem.standing(state);
  if (standing.is === 'open') return base;
  if (standing.is === 'dead-end') return { ...base, ruling: 'dead-end', remark: standing.why };
  const { right, why } = standing;
  const ruling = problem.checksByKey ? undefined : rulingFor(right);
  return { ...base, final: finalOf(standing), ruling, remark: why };
}

/** Reads one step from a state. Without `checks`, a wrong step is believed, and only remarked on. */
export function draftStep(problem: Problem, from: Json, text: string, checks: boolean): Draft {
  const step = problem.advance(from, text);
  if (step.legal) {
    const { state, text, headline } = step;
    return merged(draftAt(problem, state, checks), { text, headline });
  }
  if (checks) return { kind: 'step', text, ruling: 'illegal', remark: step.why };
  return { ...draftAt(problem, step.claimed ?? from, false), text, remark: step.why };
}

/** A thought that gives a whole answer. Without `checks`, the search is not told if it is right. */
export function draftAnswer(text: string, verdict: CheckVerdict, checks: boolean): Draft {
  const { right, why, picture } = verdict;
  const ruling = checks ? rulingFor(right) : undefined;
  return { kind: 'answer', text, picture, final: finalOf(verdict), ruling, remark: why };
}

/** The keys of these thoughts' states: as stored, and as the task writes them now. */
export function stateKeysOf(problem: Problem, thoughts: Thought[]): string[] {
  return thoughts.flatMap(({ key, state }) =>
    key === undefined ? [] : [key, ...(state === undefined ? [] : [problem.key(state)])],
  );
}

/** The births as they are stored. `find` gives any of their ancestors, with its whole state. */
export function withStateChanges(
  births: Birth[],
  find: (id: number) => Birth | undefined,
): Birth[] {
  return births.map((birth) => {
    const inherited = (): Json | undefined => {
      let at = find(birth.parents[0]);
      while (at && at.state === undefined) at = find(at.parents[0]);
      return at?.state;
    };
    const change = stateChange(birth.state, inherited, birth.text);
    if (!change) return birth;
    const { state, ...fields } = birth;
    return merged(fields, { stateChange: change });
  });
}

/** For whatever has no effects and may check an answer, which can take long for a nasty one. */
export function checking<T>(
  { services, signal }: Pick<Context, 'services' | 'signal'>,
  compute: () => T,
): T | Promise<Awaited<T>> {
  return services.withChecksAside ? services.withChecksAside(compute, signal) : compute();
}

export function finalOf(found: CheckFinding & { answer: string }): Draft['final'] {
  const { answer, right, expected, how } = found;
  return how ? { answer, right, expected, how } : { answer, right };
}

function rulingFor(right: boolean | null): Draft['ruling'] {
  if (right === null) return undefined;
  return right ? 'solved' : 'dead-end';
}
