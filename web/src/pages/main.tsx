import { render } from 'preact';
import { App } from './app';
import { Model } from './model';
import './styles/base.css';
import './styles/controls.css';
import './styles/lobby.css';
import './styles/match.css';
import './styles/network.css';

const model = new Model();
void model.open(new URLSearchParams(location.search).get('game'));
render(<App model={model} />, document.getElementById('app') ?? document.body);
