import base from 'text:./assets/base.css';
import flow from 'text:./assets/flow.css';
import header from 'text:./assets/header.css';
import list from 'text:./assets/list.css';
import script from 'text:./assets/site.js';
import tables from 'text:./assets/tables.css';
import timeline from 'text:./assets/timeline.css';
import type { Catalog } from '../../../report/catalog.js';
import type { OutputFile } from '../files.js';
import { eventsView, eventView } from './event-views.js';
import { renderPage, type TemplateName } from './html.js';
import { linksIn } from './links.js';
import { timelineView } from './timeline.js';

/** Pages that refer to each other by relative paths alone, and to nothing else. */
export function siteFiles(catalog: Catalog, title: string): OutputFile[] {
  const { events, topics, sunsets, problems } = catalog;
  const links = linksIn(catalog);
  const page = (path: string, template: TemplateName, heading: string, view: object): OutputFile => {
    const site = {
      title,
      root: path.includes('/') ? '../' : '',
      page: template,
      heading,
      hasProblems: problems.length > 0,
    };
    return { path, text: renderPage(template, { ...view, site }) };
  };
  const topicRows = topics.map((topic) => ({ ...topic, anchor: links.topicAnchor(topic.name) }));
  return [
    page('index.html', 'events', 'Events', eventsView(catalog)),
    page('topics.html', 'topics', 'Topics', { topics: topicRows }),
    page('sunsets.html', 'sunsets', 'Sunsets', timelineView(sunsets, catalog.today)),
    ...(problems.length > 0 ? [page('problems.html', 'problems', 'Problems', { problems })] : []),
    ...events.map((event) => page(`events/${event.id}.html`, 'event', event.title, eventView(event, links))),
    { path: 'site.css', text: [base, header, tables, list, flow, timeline].join('\n') },
    { path: 'site.js', text: script },
  ];
}
