// The search of a page's list: of events, topics, consumers or sunsets. The pages can be read without it.

/** Where a bare word is looked for, the most telling first. */
const FACETS =
  'name topic producer consumer owner team field tag lifecycle format kind repository about file value type text'.split(
    ' ',
  );
/** A match in these is plain to see in an event's row. */
const IN_SIGHT = ['name', 'owner', 'lifecycle', 'format', 'about', 'repository'];
const LABELS = { text: 'a field says' };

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
  const values = { ...row.dataset };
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
    mark.textContent = `${LABELS[facet] ?? facet}: ${values[facet].split('\t').find(terms[index].fits)}`;
    row.firstElementChild.append(mark);
  }
  row.hidden = false;
  return row;
}

/** The best matches come first, and a long list comes in parts. `tell` is given how many are shown. */
function rankedList(list, field) {
  const more = document.getElementById('more');
  const links = () => [...list.querySelectorAll('a')];
  field.form.addEventListener('submit', () => links()[0]?.click());
  document.addEventListener('keydown', (event) => {
    const stops = [field, ...links()];
    const [at, move] = [stops.indexOf(event.target), { ArrowDown: 1, ArrowUp: -1 }[event.key]];
    if (at < 0 || !move) return;
    event.preventDefault();
    stops[at + move]?.focus();
  });
  const show = (results, terms, tell, most = Number(list.dataset.rows)) => {
    list.replaceChildren(...results.slice(0, most).map((result) => rowOf(result, terms)));
    more.hidden = results.length <= most;
    more.onclick = () => {
      show(results, terms, tell, most * 2);
      links()[most].focus();
    };
    tell(list.children.length);
  };
  return show;
}

/** Rows keep their order. */
function plainList(entries) {
  return (results, _terms, tell) => {
    const found = new Set(results.map(({ entry }) => entry));
    for (const entry of entries) entry.row.hidden = !found.has(entry);
    tell(found.size);
  };
}

/** A link can name a choice that has since gone. As a term of the query it stays in sight, and matches what it should. */
function fillFromAddress(form) {
  const asked = new URLSearchParams(location.search);
  const words = asked.getAll('q');
  for (const [facet, value] of asked) {
    if (!FACETS.includes(facet) || !value) continue;
    const select = form.elements.namedItem(facet);
    if (select && [...select.options].some((option) => option.value === value)) select.value = value;
    else words.push(`${facet}:"${value.replaceAll('"', '')}"`);
  }
  form.elements.q.value = words.join(' ').trim();
}

function startSearch(form) {
  const [found, clear, list] = ['found', 'clear', 'events'].map((id) => document.getElementById(id));
  const entries = Array.from(document.querySelectorAll('[data-name]'), entryOf);
  const controls = [...form.elements];
  const show = list ? rankedList(list, form.elements.q) : plainList(entries);
  const { noun } = form.dataset;

  const search = () => {
    const chosen = controls.filter(({ name, value }) => name !== 'q' && value);
    const terms = [...termsIn(form.elements.q.value), ...chosen.map(({ name, value }) => termOf(name, value, true))];
    const results = resultsFor(entries, terms);
    const total = `${results.length.toLocaleString('en')} ${noun}${results.length === 1 ? '' : 's'}`;
    clear.hidden = terms.length === 0;
    show(results, terms, (shown) => {
      found.textContent =
        shown === 0 ? `No ${noun} matches` : shown < results.length ? `First ${shown} of ${total}` : total;
    });
  };
  form.addEventListener('input', () => {
    search();
    const query = new URLSearchParams(controls.filter(({ value }) => value).map(({ name, value }) => [name, value]));
    history.replaceState(null, '', String(query) ? `?${query}` : location.pathname);
  });
  form.addEventListener('submit', (event) => event.preventDefault());
  fillFromAddress(form);
  search();
}

document.addEventListener('DOMContentLoaded', () => {
  const form = document.getElementById('search');
  if (form) startSearch(form);
});
