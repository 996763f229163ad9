// The theme switch, the folds and the search key. The pages can be read without them.
const root = document.documentElement;
const THEME_KEY = 'evolvent-theme';

/** Storage is refused in some private windows and frames. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

function startThemeSwitch(button) {
  const isDark = () =>
    root.dataset.theme ? root.dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  button.setAttribute('aria-pressed', isDark());
  button.addEventListener('click', () => {
    root.dataset.theme = isDark() ? 'light' : 'dark';
    button.setAttribute('aria-pressed', isDark());
    withStorage((storage) => storage.setItem(THEME_KEY, root.dataset.theme));
  });
}

function startUnfolding(button) {
  let isOpen = false;
  button.addEventListener('click', () => {
    isOpen = !isOpen;
    for (const fold of document.querySelectorAll('.tree li > details, .tree .rest')) fold.open = isOpen;
    button.textContent = isOpen ? 'Fold all' : 'Unfold all';
  });
}

/** Not every browser unfolds what a link leads into. */
function unfoldTarget() {
  const target = document.querySelector('.tree :target');
  if (!target) return;
  for (let holder = target; holder; holder = holder.parentElement) if (holder.matches('details')) holder.open = true;
  target.querySelector(':scope > details')?.setAttribute('open', '');
  target.scrollIntoView();
}

// Before the first paint, so that the other theme never flashes.
root.classList.add('has-script');
root.dataset.theme = withStorage((storage) => storage.getItem(THEME_KEY)) ?? '';

for (const moment of ['load', 'hashchange']) addEventListener(moment, unfoldTarget);

document.addEventListener('DOMContentLoaded', () => {
  const [theme, query, unfold] = ['theme', 'q', 'unfold'].map((id) => document.getElementById(id));
  startThemeSwitch(theme);
  if (unfold) startUnfolding(unfold);
  document.addEventListener('keydown', (event) => {
    if (event.key !== '/' || event.ctrlKey || event.metaKey || !query || event.target === query) return;
    event.preventDefault();
    query.focus();
    query.select();
  });
});
