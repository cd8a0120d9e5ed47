import {
  createContext,
  useContext,
  type ComponentProps,
  type ComponentType,
  type ElementType,
} from 'react';
import type { Backend } from '@/lib/client/backend';
import type { Run, SpecInput } from '@/lib/core';

/** Somewhere to start runs and follow them. */
export interface RunHost {
  backend: Backend;
  create(spec: SpecInput): Promise<Run>;
}

/** What the app's server adds to the course: real models. */
export interface CourseServer extends RunHost {
  /** The configured model, if it is a real one. */
  model?: string;
  ModelField: ComponentType<{
    label: string;
    value: string;
    needsReal: boolean;
    onChange(model: string): void;
  }>;
}

/** What the course needs of the site around it. */
export interface CourseSetting {
  /** The address of a lesson, or of the front page. */
  hrefOf(lessonId: string | null): string;
  Link: ElementType<ComponentProps<'a'> & { href: string }>;
  server?: CourseServer;
}

export const SettingContext = createContext<CourseSetting | null>(null);

export function useSetting(): CourseSetting {
  const setting = useContext(SettingContext);
  if (!setting) throw new Error('A part of the course needs a Course above it.');
  return setting;
}
