import { expect, test } from 'vitest';
import { LESSONS } from '@/lib/course/lessons';
import { FIRST_LESSONS } from './first-lessons';

test.each(FIRST_LESSONS)('the first screen asks what the lesson $id asks', (shown) => {
  expect(LESSONS.find(({ id }) => id === shown.id)).toMatchObject(shown);
});
