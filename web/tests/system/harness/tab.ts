/** A player at a real browser. */
import { chromium } from 'playwright-core';
import type { Browser, BrowserContext, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { onTestFinished } from 'vitest';
import type { MechsTypes } from '../../../../games/mechs/view/src/content';
import { qualityOf } from '../../../src/sdk/quality/tiers';
import type { Frame, GameModule, Quality, Stage } from '../../../src/sdk/view';
import { chromiumPath } from './programs';
import type { Server } from './server';

export type MechsFrame = Frame<MechsTypes>;

type Screen = 'lobby' | 'pick' | 'joining' | 'match' | 'viewer';
type Dialog = 'menu' | 'result' | 'question' | 'options' | 'report' | 'team-chat';

/** What the page has handed the view. */
interface Witnessed {
  game: GameModule;
  stage: Stage;
  frame?: MechsFrame;
  content: MechsTypes['content'];
  /** What the view gets in place of the page's own parts of the stage. */
  imposed: { -readonly [Part in keyof Stage]?: Stage[Part] };
  portray(frame: MechsFrame): void;
  /** Draws the last frame again, at once. */
  redraw(): void;
  /** While it is set, every frame is noted, but only one is drawn in so many milliseconds. */
  rest?: number;
  /** While it is set, it sees every frame, and what it returns is the input. */
  steer?(frame: unknown): unknown;
}

declare global {
  var witnessed: Witnessed;
}

export const SOFTWARE_WEBGL = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];
/** Small, since it is drawn in software. */
export const WINDOW = { width: 480, height: 270 };
/** Milliseconds. */
export const PATIENCE = Number(process.env.MATCHLOCK_PATIENCE_SECONDS ?? 120) * 1000;

/** Stands between the page and the real view, and notes what passes. */
const WITNESS = `
  import * as game from './view.js?real';
  export const { interfaceVersion, about } = game;
  export function mount(real) {
    const imposed = {};
    const stage = new Proxy(real, { get: (_, part) => imposed[part] ?? real[part] });
    let view = game.mount(stage);
    let still, input, drawnAt;
    const portray = (frame) => {
      view.dispose();
      [view, still] = [game.mount(stage), frame];
    };
    const redraw = () => view.draw(witnessed.frame);
    globalThis.witnessed = { game, stage, content: stage.content, imposed, portray, redraw };
    return {
      draw(frame) {
        witnessed.frame = still ?? frame;
        if (witnessed.steer) input = witnessed.steer(frame);
        if (witnessed.rest && performance.now() < drawnAt + witnessed.rest) return;
        drawnAt = performance.now();
        view.draw(witnessed.frame);
      },
      input: () => (still || witnessed.steer ? input : (input = view.input())),
      dispose: () => view.dispose(),
    };
  }`;

/** Starts a browser that lasts as long as the test. */
export async function launch(flags = SOFTWARE_WEBGL): Promise<Browser> {
  const browser = await chromium.launch({ executablePath: chromiumPath(), args: flags });
  onTestFinished(() => browser.close());
  return browser;
}

export class Tab<Seen extends Frame = MechsFrame> {
  /** Console errors and uncaught exceptions, of the page and its worker. */
  readonly errors: string[] = [];

  private constructor(readonly page: Page) {
    page.setDefaultTimeout(PATIENCE);
    page.on('pageerror', (error) => this.errors.push(String(error)));
    page.on('console', (message) => {
      if (message.type() === 'error') this.errors.push(`${message.text()} (${message.location().url})`);
    });
  }

  /** With storage of its own. */
  static async open<Seen extends Frame = MechsFrame>(
    browser: Browser,
    site: Pick<Server, 'url'>,
    options: BrowserContextOptions = {},
  ): Promise<Tab<Seen>> {
    return Tab.within(await browser.newContext({ viewport: WINDOW, ...options }), site);
  }

  /** Shares its storage with the other tabs of the profile. */
  static async within<Seen extends Frame = MechsFrame>(
    profile: BrowserContext,
    site: Pick<Server, 'url'>,
  ): Promise<Tab<Seen>> {
    const tab = new Tab<Seen>(await profile.newPage());
    await tab.page.route('**/view.js', (route) => route.fulfill({ contentType: 'text/javascript', body: WITNESS }));
    await tab.page.goto(site.url);
    return tab;
  }

  screen(name: Screen | Dialog): Locator {
    return this.page.locator(`[data-screen=${name}]`);
  }

  async press(button: string): Promise<void> {
    await this.page.getByRole('button', { name: button, exact: true }).click();
  }

  /** Follows a link in the lobby's header. */
  async visit(link: string): Promise<void> {
    await this.page.getByRole('banner').getByRole('link', { name: new RegExp(`^${link}\\b`) }).click();
  }

  panel(title: string): Locator {
    return this.page.getByRole('region', { name: title, exact: true });
  }

  /** Fills in fields by their labels, and presses a button. */
  async submit(button: string, fields: Record<string, string> = {}, within?: Locator): Promise<void> {
    const form = within ?? this.page.locator('main');
    for (const [label, text] of Object.entries(fields)) await form.getByLabel(label, { exact: true }).fill(text);
    await form.getByRole('button', { name: button, exact: true }).click();
  }

  /** Presses a button that opens a dialog, and agrees to that. */
  async confirm(button: string, answer: string, fields?: Record<string, string>): Promise<void> {
    await this.press(button);
    await this.submit(answer, fields, this.screen('question'));
    await this.screen('question').waitFor({ state: 'detached' });
  }

  /** Takes a name, and ends on the home page. */
  async introduce(name: string): Promise<void> {
    await this.visit('Profile');
    await this.confirm('Rename', 'Save', { 'Your name': name });
    await this.visit('Play');
  }

  async join(name?: string): Promise<void> {
    if (name !== undefined) await this.introduce(name);
    await this.press('To battle');
    await this.arrive();
  }

  /** Makes a party that these friends join. */
  async gather(...friends: Tab<Seen>[]): Promise<void> {
    await this.press('Make a party');
    const code = await this.page.getByLabel('Party code').inputValue();
    for (const friend of friends) await friend.confirm('Join by code', 'Join', { 'Party code': code });
  }

  /** Writes in the chat that is shown. */
  async say(text: string): Promise<void> {
    const field = this.page.getByRole('textbox', { name: 'Message', exact: true });
    await field.fill(text);
    await field.press('Enter');
  }

  /** Waits for this very text in the chat that is shown. */
  async hear(text: string): Promise<void> {
    await this.page.getByRole('log').getByText(text, { exact: true }).waitFor();
  }

  /** Gives up the seat. */
  async leave(): Promise<void> {
    await this.press('Menu');
    await this.press('Leave match');
    await this.screen('lobby').waitFor();
  }

  /** Waits for the match to be drawn, and fails at once if the lobby says why it is not. */
  async arrive(): Promise<void> {
    const alert = this.page.getByRole('alert');
    await this.screen('match').or(alert).waitFor();
    if (await alert.isVisible()) throw new Error(await alert.innerText());
  }

  async alert(): Promise<string> {
    return this.page.getByRole('alert').locator('p').innerText();
  }

  /** The last frame drawn. */
  async frame(): Promise<Seen> {
    return JSON.parse(await this.page.evaluate(() => JSON.stringify(witnessed.frame))) as Seen;
  }

  /** Draws only once in a while, which spares the processor. */
  async rest(milliseconds = 1000): Promise<void> {
    await this.page.evaluate((rest) => (witnessed.rest = rest), milliseconds);
  }

  /** Withholds animation frames, as from a hidden tab. Returns the function that grants them again. */
  async hide(): Promise<() => Promise<void>> {
    const drawing = await this.page.evaluateHandle(() => {
      const [original, waiting] = [requestAnimationFrame.bind(window), [] as FrameRequestCallback[]];
      window.requestAnimationFrame = (callback) => waiting.push(callback);
      return {
        stopped: new Promise(original),
        resume(): void {
          window.requestAnimationFrame = original;
          waiting.forEach(original);
        },
      };
    });
    await drawing.evaluate(({ stopped }) => stopped);
    return () => drawing.evaluate(({ resume }) => resume());
  }

  /** Gives the view this quality, whatever the page would. */
  async impose(quality: Quality): Promise<void> {
    await this.page.evaluate((imposed) => void (witnessed.imposed.quality = imposed), quality);
  }

  /** Waits until the view of Mechs has drawn with every texture that it has been given. */
  async textured(): Promise<void> {
    do await this.nextFrame();
    while (await this.page.locator('[data-decoding]').count() > 0);
  }

  /** Keeps a frame on screen, at the highest quality, while the match goes on. */
  async portray(frame: MechsFrame): Promise<void> {
    await this.impose(qualityOf({ tier: 'hd', off: [] }));
    await this.page.evaluate((still) => witnessed.portray(JSON.parse(still) as MechsFrame), JSON.stringify(frame));
  }

  /** Of the last frame that the view of Mechs drew. */
  async drawCalls(): Promise<number> {
    return Number(await this.page.locator('[data-draw-calls]').getAttribute('data-draw-calls'));
  }

  async content<Content = MechsTypes['content']>(): Promise<Content> {
    return (await this.page.evaluate(() => witnessed.content)) as Content;
  }

  /** Waits for a frame that passes the check, and returns it. `expected` is how many milliseconds that must take. */
  async until(check: (frame: Seen) => unknown, expected = 0): Promise<Seen> {
    for (const giveUp = Date.now() + expected + PATIENCE; Date.now() < giveUp;) {
      const frame = await this.nextFrame();
      if (check(frame)) return frame;
    }
    throw new Error(`No frame passed ${check.toString()}`);
  }

  async nextFrame(): Promise<Seen> {
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    return this.frame();
  }
}
