// First, so that it hears what the others throw as they load.
import { followErrors } from './errors';
import { render } from 'preact';
import { App } from './app';
import { Model } from './model';
import { startLanguages } from './texts';
import './styles/base.css';
import './styles/controls.css';
import './styles/lobby.css';
import './styles/parts.css';
import './styles/play.css';
import './styles/economy.css';
import './styles/progress.css';
import './styles/library.css';
import './styles/social.css';
import './styles/chat.css';
import './styles/match.css';
import './styles/team-chat.css';
import './styles/network.css';
import './styles/viewer.css';
import './styles/languages.css';

void startLanguages().then(() => {
  const model = new Model();
  followErrors(model);
  render(<App model={model} />, document.getElementById('app') ?? document.body);
});
