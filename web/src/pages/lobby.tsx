import type { JSX } from 'preact';
import type { Problem } from '../sdk/problem';
import { Brand } from './brand';
import { Choice } from './choice';
import { Controls } from './controls';
import type { LoadedGame, Model } from './model';
import { Link } from './navigation';
import { DEFAULT_NAME, LONGEST_NAME, QUALITIES } from './preferences';
import { castOf, noteOf, titleOf } from './wording';

export function Lobby({ model }: { model: Model }): JSX.Element {
  const [game, problem] = [model.game.value, model.problem.value];
  return (
    <div class="lobby backdrop" data-screen="lobby">
      <header>
        <Brand />
        <GamePicker model={model} />
      </header>
      <main>
        <div class="entry">
          {game && <Billing game={game} mode={model.mode.value} />}
          {problem && <Alert model={model} problem={problem} />}
          {game && <EntryForm model={model} game={game} />}
          {!game && !problem && <div class="spinner" role="status" aria-label="Loading the game" />}
        </div>
        {game && <Controls about={game.view.about} />}
      </main>
    </div>
  );
}

function GamePicker({ model }: { model: Model }): JSX.Element {
  const pick = (name: string): void => {
    history.replaceState(null, '', `?${new URLSearchParams({ game: name }).toString()}`);
    void model.open(name);
  };
  return (
    <nav aria-label="Games">
      {model.games.value.map(({ name }) => (
        <button key={name} type="button" aria-pressed={name === model.picked.value} onClick={() => pick(name)}>
          {titleOf(name)}
        </button>
      ))}
      <Link to={{ page: 'replays' }}>Replays</Link>
    </nav>
  );
}

function Billing({ game: { listing, view }, mode }: { game: LoadedGame; mode: string | null }): JSX.Element {
  const chosen = listing.modes.find(({ name }) => name === mode);
  return (
    <hgroup>
      {chosen && <p class="kicker">{`${titleOf(chosen.name)} · ${castOf(chosen)}`}</p>}
      <h1>{view.about.title}</h1>
      <p class="tagline">{view.about.tagline}</p>
    </hgroup>
  );
}

function Alert({ model, problem }: { model: Model; problem: Problem }): JSX.Element {
  return (
    <div class="alert" role="alert">
      <p>{problem.message}</p>
      {problem.reload && <button type="button" class="button" onClick={() => location.reload()}>Reload</button>}
      {!problem.reload && !model.game.value && (
        <button type="button" class="button" onClick={() => void model.open(model.picked.value)}>Try again</button>
      )}
    </div>
  );
}

function EntryForm({ model, game }: { model: Model; game: LoadedGame }): JSX.Element {
  const { name, quality } = model.preferences;
  const { modes } = game.listing;
  const online = new Map(modes.filter(({ local }) => !local).map((mode) => [mode.name, noteOf(mode, modes)]));
  const practice = modes.filter((mode) => mode.local && mode.name !== model.mode.value);
  const submit = (event: Event): void => {
    event.preventDefault();
    model.play();
  };
  return (
    <form onSubmit={submit}>
      <label class="field">
        <span class="caption">Your name</span>
        <input
          type="text"
          value={name.value}
          maxLength={LONGEST_NAME}
          placeholder={DEFAULT_NAME}
          autocomplete="nickname"
          spellcheck={false}
          onInput={(event) => (name.value = event.currentTarget.value)}
        />
      </label>
      <Choice label="Quality" options={QUALITIES} chosen={quality.value} onChoose={(to) => (quality.value = to)} />
      {online.size > 1 && (
        <Choice
          label="Mode"
          options={[...online.keys()]}
          chosen={model.mode.value}
          noteOf={(mode) => online.get(mode) ?? ''}
          onChoose={(to) => (model.mode.value = to)}
        />
      )}
      <div class="starts">
        <button type="submit" class="button primary large">To battle</button>
        {practice.map(({ name: mode }) => (
          <button key={mode} type="button" class="button" onClick={() => model.play(mode)}>{titleOf(mode)}</button>
        ))}
      </div>
    </form>
  );
}
