// The catalog's search and its theme switch. The pages can be read without either.
const root = document.documentElement;
const THEME_KEY = 'evolvent-theme';

/** Where a bare word is looked for, the most telling first. */
const FACETS = [
  'name',
  'topic',
  'producer',
  'consumer',
  'owner',
  'field',
  'tag',
  'lifecycle',
  'format',
  'repository',
  'about',
];
/** A match in these is plain to see in the row. */
const IN_SIGHT = ['name', 'owner', 'lifecycle', 'format', 'about'];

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

/** So that `order_placed` finds `OrderPlaced`. Tabs stay, since they part a facet's values. */
function loosely(text) {
  return text.toLowerCase().replace(/[_\- ]/g, '');
}

function exactly(text) {
  return text.toLowerCase().replaceAll('"', '');
}

/** `word`, `"some words"`, `facet:word` or `facet:"the whole value"`. */
function termsIn(query) {
  const pattern = new RegExp(`(?:(${FACETS.join('|')}):)?(?:"([^"]*)"?|(\\S*))`, 'gi');
  return Array.from(query.matchAll(pattern), ([, facet, quoted, bare]) =>
    termOf(facet?.toLowerCase(), quoted ?? bare, Boolean(facet && quoted)),
  ).filter(({ text }) => text);
}

function termOf(facet, value, isWhole) {
  const text = loosely(value);
  const fits = isWhole ? (each) => exactly(each) === exactly(value) : (each) => loosely(each).includes(text);
  return { facets: facet ? [facet] : FACETS, text: isWhole ? exactly(text) : text, isWhole, fits };
}

function entryOf(row) {
  const values = { ...row.dataset, about: row.querySelector('p').textContent };
  const loose = Object.fromEntries(FACETS.map((facet) => [facet, loosely(values[facet] ?? '')]));
  return { row, values, loose };
}

function facetMatching({ values, loose }, { facets, text, isWhole, fits }) {
  return facets.find((facet) => (isWhole ? values[facet]?.split('\t').some(fits) : loose[facet].includes(text)));
}

/** Those that match every term, the best first, and otherwise in the page's order. */
function resultsFor(entries, terms) {
  const whole = terms.map(({ text }) => text).join('');
  return entries
    .flatMap((entry) => {
      const facets = terms.map((term) => facetMatching(entry, term));
      if (!facets.every(Boolean)) return [];
      const names = entry.loose.name.split('\t');
      const head = Number(names.includes(whole)) + Number(names[0].startsWith(whole));
      return [{ entry, facets, rank: facets.reduce((sum, facet) => sum + FACETS.indexOf(facet), -head) }];
    })
    .sort((a, b) => a.rank - b.rank);
}

/** The row, saying what matched where it does not show it. */
function rowOf({ entry: { row, values }, facets }, terms) {
  for (const mark of row.querySelectorAll('mark')) mark.remove();
  for (const [index, facet] of facets.entries()) {
    if (IN_SIGHT.includes(facet)) continue;
    const mark = document.createElement('mark');
    mark.textContent = `${facet}: ${values[facet].split('\t').find(terms[index].fits)}`;
    row.firstElementChild.append(mark);
  }
  row.hidden = false;
  return row;
}

function startSearch(form, list) {
  const [found, more] = ['found', 'more'].map((id) => document.getElementById(id));
  const entries = Array.from(list.children, entryOf);
  const controls = [...form.elements];
  const step = Number(list.dataset.rows);

  const show = (most) => {
    const chosen = controls.filter(({ name, value }) => name !== 'q' && value);
    const terms = [...termsIn(form.elements.q.value), ...chosen.map(({ name, value }) => termOf(name, value, true))];
    const results = resultsFor(entries, terms);
    list.replaceChildren(...results.slice(0, most).map((result) => rowOf(result, terms)));
    more.hidden = results.length <= most;
    const total = `${results.length.toLocaleString('en')} ${results.length === 1 ? 'event' : 'events'}`;
    found.textContent = results.length === 0 ? 'No event matches' : more.hidden ? total : `First ${most} of ${total}`;
  };
  const links = () => [...list.querySelectorAll('a')];

  form.addEventListener('input', () => {
    show(step);
    const query = new URLSearchParams(controls.filter(({ value }) => value).map(({ name, value }) => [name, value]));
    history.replaceState(null, '', String(query) ? `?${query}` : location.pathname);
  });
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    links()[0]?.click();
  });
  more.addEventListener('click', () => {
    const shown = list.children.length;
    show(shown * 2);
    links()[shown].focus();
  });
  document.addEventListener('keydown', (event) => {
    const stops = [form.elements.q, ...links()];
    const [at, move] = [stops.indexOf(event.target), { ArrowDown: 1, ArrowUp: -1 }[event.key]];
    if (at < 0 || !move) return;
    event.preventDefault();
    stops[at + move]?.focus();
  });

  const asked = new URLSearchParams(location.search);
  for (const control of controls) control.value = asked.get(control.name) ?? '';
  show(step);
}

// Before the first paint, so that the other theme never flashes.
root.classList.add('has-script');
root.dataset.theme = withStorage((storage) => storage.getItem(THEME_KEY)) ?? '';

document.addEventListener('DOMContentLoaded', () => {
  const [theme, query, form, list] = ['theme', 'q', 'search', 'events'].map((id) => document.getElementById(id));
  startThemeSwitch(theme);
  if (form) startSearch(form, list);
  document.addEventListener('keydown', (event) => {
    if (event.key !== '/' || event.ctrlKey || event.metaKey || !query || event.target === query) return;
    event.preventDefault();
    query.focus();
    query.select();
  });
});
