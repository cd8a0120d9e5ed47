import { useSearchParams } from 'next/navigation';
import { gradeQuerySchema, RECORDED, type GradeQuery, type Grading } from '@/lib/diagnosis';
import { withQuery } from '../queries';

export const NOBODY = 'none';

type Changes = Partial<Record<keyof GradeQuery, string | undefined>>;

/**
 * Which judges are shown, and on what. It lives in the address. Unless that says otherwise, the
 * latest judge stands against the one before it.
 */
export function useChoice(
  gradings: Grading[],
  hasRecorded: boolean,
): { choice: GradeQuery; judges: string[]; choose(changes: Changes): void } {
  // The report's own drill-down already uses "truth".
  const { on: truth, ...address } = Object.fromEntries(useSearchParams());
  const ended = gradings.filter(({ result }) => result).map(({ id }) => id);
  const judges = hasRecorded || ended.length === 0 ? [...ended, RECORDED] : ended;
  const judge = judges.includes(address.judge) ? address.judge : judges[0];
  const others = judges.filter((id) => id !== judge);
  const usual = judges[judges.indexOf(judge) + 1];
  const against = others.includes(address.against) ? address.against : usual;
  const { data } = gradeQuerySchema.safeParse({ ...address, truth });
  return {
    judges,
    choice: {
      part: 'all',
      ...data,
      judge,
      against: address.against === NOBODY ? undefined : against,
    },
    choose(changes) {
      const { truth: on, ...rest } = { ...address, truth, ...changes };
      history.replaceState(null, '', withQuery(location.pathname, { ...rest, on }));
    },
  };
}
