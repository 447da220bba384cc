// The rules are beside the packages that they import.
export { default } from './web/lint.config.js';
