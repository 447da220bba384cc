/** Writes a gettext template of the texts in some folders: `node web/scripts/texts.js FOLDER... > texts.pot`. */
import { po } from 'gettext-parser';
import { extract } from './extract.js';

const paths = process.argv.slice(2);
try {
  if (paths.length === 0) throw new Error('usage: node web/scripts/texts.js FOLDER... > texts.pot');
  const translations = Object.create(null);
  for (const { files, ...text } of extract(paths)) {
    const context = (translations[text.msgctxt ?? ''] ??= Object.create(null));
    const msgstr = text.msgid_plural ? ['', ''] : [''];
    context[text.msgid] = { ...text, msgstr, comments: { reference: files.join('\n') } };
  }
  const headers = { 'Content-Type': 'text/plain; charset=utf-8' };
  process.stdout.write(po.compile({ charset: 'utf-8', headers, translations }, { foldLength: 0 }));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
