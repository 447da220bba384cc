import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { localeOf } from '../sdk/texts/tags';
import { languages, t } from './texts';

/** Each language goes by its own name, so that it is found from any other. */
export function LanguageChoice(): JSX.Element {
  const [hasFailed, setFailed] = useState(false);
  const [available, chosen] = [languages.available.value, languages.chosen.value];
  const choose = (language: string): void => {
    languages.choose(language || null).then(() => setFailed(false), () => setFailed(true));
  };
  return (
    <label class="field">
      <span class="caption">{t('Language')}</span>
      <select
        name="language"
        value={available.find((tag) => tag === chosen) ?? ''}
        onChange={({ currentTarget }) => choose(currentTarget.value)}
      >
        <option value="">{t('As in the browser')}</option>
        {available.map((tag) => <option key={tag} value={tag} lang={tag}>{nameOf(tag)}</option>)}
      </select>
      {hasFailed && <small role="alert">{t('That language could not be loaded.')}</small>}
    </label>
  );
}

function nameOf(tag: string): string {
  const locale = localeOf(tag);
  const name = new Intl.DisplayNames(locale, { type: 'language' }).of(locale.baseName) ?? tag;
  return name.charAt(0).toLocaleUpperCase(locale) + name.slice(1);
}
