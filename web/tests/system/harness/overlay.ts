/** The network overlay, as a player uses it. */
import type { Locator, Page } from 'playwright-core';

export class Overlay {
  private constructor(readonly panel: Locator) {}

  static async open({ page }: { page: Page }): Promise<Overlay> {
    await page.keyboard.press('F3');
    return Overlay.of({ page });
  }

  /** Waits for its first readings. */
  static async of({ page }: { page: Page }): Promise<Overlay> {
    const panel = page.getByRole('region', { name: 'Network' });
    await panel.getByText('Delay', { exact: true }).waitFor();
    return new Overlay(panel);
  }

  async transport(): Promise<string> {
    return this.panel.getByRole('heading').innerText();
  }

  async reading(label: string): Promise<number> {
    return parseFloat(await this.panel.locator(`dt:text-is("${label}") + dd`).innerText());
  }

  async set(label: 'Add delay' | 'Add loss', step: string): Promise<void> {
    await this.panel.getByRole('group', { name: label }).getByRole('button', { name: step, exact: true }).click();
  }
}
