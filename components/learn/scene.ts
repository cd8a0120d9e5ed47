import type { Language } from '@/lib/core';
import type { SceneResults, LessonScene, Text } from '@/lib/course';
import type { Visit } from './visit';

/** What a lesson gives the view of one of its scenes. */
export interface SceneProps {
  scene: LessonScene;
  visit: Visit;
  /** The language of its runs, which is the page's until one of them has begun. */
  language: Language;
  /** The name of a run that the server keeps. */
  name: string;
  /** The lesson's opening question, in its first scene. */
  question?: Text;
  /** Null for the practice model. */
  model: string | null;
  presenting: boolean;
  earlier: SceneResults;
  /** Goes to the scene before or after, or starts this one again. */
  onMove(by: -1 | 0 | 1): void;
}

/** A run on a real model stops here unless its lesson says otherwise, since a person pays for it. */
export const REAL_BUDGET = { calls: 200 };
