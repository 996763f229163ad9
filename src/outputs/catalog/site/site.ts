import base from 'text:./assets/base.css';
import flow from 'text:./assets/flow.css';
import header from 'text:./assets/header.css';
import list from 'text:./assets/list.css';
import prose from 'text:./assets/prose.css';
import search from 'text:./assets/search.js';
import script from 'text:./assets/site.js';
import tables from 'text:./assets/tables.css';
import timeline from 'text:./assets/timeline.css';
import tree from 'text:./assets/tree.css';
import type { Catalog, Tree } from '../../../report/catalog.js';
import type { OutputFile } from '../files.js';
import { consumersView, consumerView } from './consumer-views.js';
import { sunsetsView } from './ending-views.js';
import { eventsView, eventView, facetsInTree } from './event-views.js';
import { type PageName, renderPage } from './html.js';
import { linksIn } from './links.js';
import { contractsView, topicsView } from './list-views.js';
import type { Facets } from './search.js';

const MENU = [
  { file: 'index.html', name: 'Events' },
  { file: 'topics.html', name: 'Topics' },
  { file: 'consumers.html', name: 'Consumers' },
  { file: 'sunsets.html', name: 'Sunsets' },
  { file: 'contracts.html', name: 'Roles' },
  { file: 'problems.html', name: 'Problems' },
];

/** Pages that refer to each other by relative paths alone, and load nothing else. */
export function siteFiles(catalog: Catalog, title: string): OutputFile[] {
  const { events, endings, problems } = catalog;
  const links = linksIn(catalog);
  const menu = MENU.filter(({ file }) => file !== 'problems.html' || problems.length > 0);
  const page = (path: string, template: PageName, view: object, heading?: string): OutputFile => {
    const site = {
      title,
      root: path.includes('/') ? '../' : '',
      heading: heading ?? menu.find(({ file }) => file === path)?.name,
      menu,
      path,
    };
    return { path, text: renderPage(template, { site, ...view }) };
  };
  const inTrees: Facets[] = [];
  const ofEvents = events.map((event) => {
    const tree = event.tree?.() as Tree;
    inTrees.push(facetsInTree(tree));
    return page(`events/${event.id}.html`, 'event', eventView(event, tree, links), event.title);
  });
  return [
    page('index.html', 'events', eventsView(catalog, inTrees, links)),
    page('topics.html', 'topics', topicsView(catalog, links)),
    page('consumers.html', 'consumers', consumersView(links)),
    page('sunsets.html', 'sunsets', sunsetsView(catalog, links)),
    page('contracts.html', 'contracts', contractsView(catalog)),
    ...(problems.length > 0 ? [page('problems.html', 'problems', { problems })] : []),
    ...ofEvents,
    ...links.consumers.map((each) =>
      page(`consumers/${each.id}.html`, 'consumer', consumerView([each], endings, links), each.name),
    ),
    ...Array.from(links.teams, ([team, own]) =>
      page(`teams/${links.teamId(team)}.html`, 'consumer', consumerView(own, endings, links, team), team),
    ),
    { path: 'site.css', text: [base, header, tables, list, flow, timeline, tree, prose].join('\n') },
    { path: 'site.js', text: [search, script].join('\n') },
  ];
}
