import type { Move } from '@/lib/core';
import * as cue from './cues';
import { shareIn, termsOf, type SentenceWording } from './wording';

/** What the text so far says of the next sentence. */
export interface Situation {
  /** Nothing has been worked out yet. */
  opening: boolean;
  /** It stands in a passage that checks something. */
  checking: boolean;
  /** An answer has been put forward before it. */
  answered: boolean;
  /** It puts forward an answer: a new one, or the one that stands. */
  states?: 'new' | 'same';
  previous?: { move: Move; introduces: boolean };
  /** The problem, or the text so far, speaks of lettered choices. */
  hasChoices: boolean;
  /** The terms of the problem, and of the sentences that restated it. */
  given: Set<string>;
  knowsProblem: boolean;
}

export const ABOUT_CHOICES = /\b(?:options?|choices?)\b|选项/;
const NAMES_CHOICE =
  /\b(?:[Oo]ptions?|[Cc]hoices?) \(?[A-E]\b|(?:^|\b(?:[Ss]o|[Tt]herefore|is|be|not|answer|statement),? )\(?[A-E]\b(?! [a-z]+ (?:is|of|that)\b)|\{[A-E]\}|选项? ?[A-E]/;
const TAG_QUESTION = /, (?:right|correct|yes|no)\?$|对吧？$/;

/** The first rule that fits decides. What fits none is work. */
export function moveOf(wording: SentenceWording, situation: Situation): Move {
  const { body, lower, plain, calculates, isQuestion } = wording;
  const { checking, answered, states, previous, hasChoices } = situation;
  const namesChoice = hasChoices && NAMES_CHOICE.test(plain);
  if (wording.isCode) return previous?.move === 'read' && previous.introduces ? 'read' : 'work';
  if (announcesCheck(wording, situation)) return 'check';
  if (wording.isHeading && !states)
    return /explor|alternat|reconsider|rethink/.test(lower)
      ? 'explore'
      : /answer|答案/.test(lower)
        ? 'work'
        : 'plan';
  if (cue.QUOTING.test(body) && !states && !/, so |; so /.test(body)) return 'read';
  if (situation.opening && !states && restates(wording, situation)) return 'read';
  if (isGuess(wording, situation)) return 'explore';
  if (isVerdict(wording, situation)) return 'check';
  if (cue.OPTION.test(body) && !cue.REASONING.test(body) && !/=.*=/.test(body) && !states)
    return 'read';
  if (isPlan(wording) && !states) return 'plan';
  if (lower.includes('\\boxed') && !namesChoice) return 'work';
  if (states) {
    // To say an answer again, or to find it among the choices, is to confirm it.
    const repeats = states === 'same' && !calculates;
    return repeats || (!/=/.test(lower) && (namesChoice || (answered && /answer|答案/.test(lower))))
      ? 'check'
      : 'work';
  }
  if (previous?.move === 'read' && continuesReading(wording, situation)) return 'read';
  if (body === '' || (isQuestion && !calculates && checking))
    return checking ? 'check' : (previous?.move ?? 'plan');
  if (cue.HESITATING.test(lower) && !calculates && /\b(?:but|no|i)\b|不/.test(lower.slice(0, 16)))
    return answered ? 'check' : 'explore';
  if (isGiven(wording, situation)) return 'read';
  const judges = namesChoice || ABOUT_CHOICES.test(lower);
  if (!calculates && judges && (answered || checking)) return 'check';
  return 'work';
}

export function announcesCheck(
  { body, lower, isQuestion }: SentenceWording,
  { opening, answered }: Pick<Situation, 'opening' | 'answered'>,
): boolean {
  if (opening && !/(?:check|verify|confirm) (?:that|this)(?: again)?\W*$/.test(body)) return false;
  if (
    isQuestion &&
    /^(?:is (?:that|this|it) (?:\w+ )?(?:right|correct|true|valid)|did (?:i|we) |does (?:that|this) (?:make sense|work|hold))|对吗|对不对/.test(
      body,
    )
  )
    return true;
  const at = body.search(cue.VERIFYING);
  if (at < 0)
    return (
      /^let(?:'s| me).{0,50}\b(?:again|once more)\b/.test(body) &&
      (answered || cue.HESITATING.test(lower)) &&
      !cue.ALTERNATIVE.test(body)
    );
  // Before there is an answer, "check whether it is prime" is a step of the work.
  const isStep =
    !answered &&
    !cue.HESITATING.test(lower) &&
    /\bcheck(?:ing)? (?:if|whether|for|each|the (?:answer )?(?:options|choices|other))|write/.test(
      body,
    );
  const intends =
    at < 12 ||
    /^to\b/.test(body) ||
    cue.INTENT.test(body) ||
    cue.LATER_INTENT.test(body) ||
    /^(?:alternatively|maybe|perhaps|(?:i|we) can|i'm|i am)|^(?:为了|可以|再)/.test(body);
  return intends && !isStep && !/\bno need to\b/.test(body);
}

/** At the start, a plain statement is the problem's own, unless it reasons, plans or brings in much. */
function restates(wording: SentenceWording, { given, knowsProblem, previous }: Situation): boolean {
  const { body, lower, calculates } = wording;
  const terms = termsOf(body);
  if (/^let(?:'s| me| us)\b|^(?:that|it)\b|^让我/.test(body) || terms.length < 2) return false;
  if (cue.GOAL.test(body)) return !/\bfirst\b|首先/.test(lower) || previous === undefined;
  if (cue.INTENT.test(body)) return previous === undefined && !cue.TRYING.test(body);
  if (
    previous?.move === 'work' ||
    isPlan(wording) ||
    cue.REASONING.test(body) ||
    cue.GUESSING.test(body)
  )
    return false;
  if (/^i(?:'| )(?!have)|^[a-z]+:.*=|^\d+ ?=|=.*=|\d ?[-+*/×÷] ?\(?\d[^=]*= ?-?\d/.test(body))
    return false;
  if (!knowsProblem)
    return !(calculates && previous && cue.CONCLUDING.test(lower) && shareIn(terms, given) === 1);
  const figures = terms.filter((term) => /^\d/.test(term));
  return shareIn(terms, given) >= 0.5 && figures.every((figure) => given.has(figure));
}

/** It repeats figures and words of the problem, and adds none. */
function isGiven({ body, lower }: SentenceWording, { given }: Situation): boolean {
  const terms = termsOf(body);
  const figures = terms.filter((term) => /^\d/.test(term));
  const derives =
    cue.REASONING.test(body) ||
    /=|\d ?[-+*/×÷] ?\(?\d/.test(body) ||
    /^\W*(?:therefore|thus)/.test(lower);
  return (
    !derives &&
    figures.length > 0 &&
    shareIn(figures, given) === 1 &&
    new Set(terms.filter((term) => /^\D{2}/.test(term))).size >= 3 &&
    shareIn(terms, given) >= 0.85
  );
}

function continuesReading(
  { body, lower, calculates }: SentenceWording,
  { previous, given }: Situation,
): boolean {
  if (cue.REASONING.test(lower)) return false;
  const terms = termsOf(body);
  return (
    previous!.introduces || (!calculates && terms.length >= 3 && shareIn(terms, given) >= 0.75)
  );
}

function isGuess(
  { body, lower, isQuestion, calculates }: SentenceWording,
  { states }: Situation,
): boolean {
  if (cue.ALTERNATIVE.test(body))
    return !(calculates && /=.*\d/.test(body) && !/maybe|perhaps/.test(body));
  if (cue.GUESSING.test(body) && !states) return true;
  if (!isQuestion) return cue.GIVING_UP.test(body) && /^(?:that|this|it)\b|^这/.test(body);
  return !TAG_QUESTION.test(lower) && (!calculates || cue.HESITATING.test(lower));
}

function isVerdict(
  { body, calculates }: SentenceWording,
  { opening, checking, answered }: Situation,
): boolean {
  if (opening || cue.INTENT.test(body)) return false;
  if (!cue.CONFIRMING.test(body) && !cue.REJECTING.test(body)) return false;
  return checking || answered || !calculates || body.length < 60;
}

function isPlan({ body, lower, calculates }: SentenceWording): boolean {
  if (cue.RECALL.test(body)) return /\bfirst\b|首先/.test(lower) && cue.INTENT.test(body);
  // "Let me add them: 3 + 4 = 7" does what it announces.
  const delivers = calculates && /[:：，].*[=≈]|=.*=|\d.*\bis -?\d/.test(body);
  if (cue.INTENT.test(body) || /^to [a-z]+ [^=]*, (?:i|we) /.test(body)) return !delivers;
  if (calculates) return /[=≈] ?\?$/.test(body);
  if (cue.LATER_INTENT.test(body)) return true;
  // "Adding the two rows:" leads into the work.
  if (/^[a-z]+ing\b[^,]*:$/.test(body)) return true;
  const isStep =
    /^(?:first|next|now|then|after that|finally)\b/.test(lower) &&
    /^(?:i|we) (?:can|could)\b/.test(body);
  return (
    isStep ||
    (cue.ORDER.test(body) && !/\d ?[-+*/×÷]|[:,] .*\b(?:is|are|get|gives)\b|: ./.test(body))
  );
}
