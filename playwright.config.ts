import { defineConfig } from '@playwright/test';
import { launchOptions } from './e2e/support/browser';

export default defineConfig({
  testDir: 'e2e',
  workers: 2,
  // CI names each test that needed its second try.
  retries: process.env.CI ? 1 : 0,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    viewport: { width: 1280, height: 720 },
    locale: 'en-US',
    screenshot: 'only-on-failure',
    launchOptions,
  },
});
