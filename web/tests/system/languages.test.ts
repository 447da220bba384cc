import { expect, test } from 'vitest';
import { serve } from './harness/server';
import { launch, Tab } from './harness/tab';

test('the lobby starts in the browser\'s language, changes without a reload, and keeps the choice', async () => {
  const [server, browser] = await Promise.all([serve(), launch()]);
  const tab = await Tab.open(browser, server, { locale: 'es-MX', viewport: { width: 390, height: 800 } });
  const { page } = tab;
  const heading = (name: string) => page.getByRole('heading', { level: 1, name });
  await tab.visit('Ajustes');
  await heading('Ajustes').waitFor();

  const sameDocument = await page.evaluateHandle(() => document.documentElement);
  await page.getByLabel('Idioma').selectOption({ label: 'العربية' });
  await heading('الإعدادات').waitFor();
  expect(await sameDocument.evaluate(({ lang, dir }) => [lang, dir])).toEqual(['ar', 'rtl']);
  expect(await tab.screen('lobby').evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);

  await page.goto(`${server.url}/?rooms`);
  await heading('الغرف').waitFor();
  expect(tab.errors).toEqual([]);
  await tab.submit('انضمام', { 'رمز الغرفة': 'ABCDEF' });
  expect(await tab.alert()).toBe('لا توجد غرفة بهذا الرمز.');
});
