import { empty, failure } from '../ui/states.js';
import { apiEvents, Problem, queryString } from './api.js';
import { Page } from './page.js';
import { currentUser, forgetUser, may, refreshUser } from './session.js';

/** @import { Route } from '../routes.js' */
/** @import { Query } from './api.js' */
/** @import { PageModule } from './page.js' */

/** @typedef {(menu: Route[], route: Route | undefined, outlet: HTMLElement) => void} Frame */

const BASE = '/console';
const AGAIN_MILLIS = 2000;

/** @type {{routes: Route[], frame: Frame}} */
let site;
/** @type {{page: Page, route?: Route, address: string} | undefined} */
let visit;
let turns = 0;

/**
 * The address of a page, for a plain link: href(path`/messages/${id}`, {tab: 'fields'}).
 * @param {string} path
 * @param {Query} [query]
 */
export const href = (path, query) => BASE + path + queryString(query);

/**
 * @param {string} address from {@link href}
 * @param {{replace?: boolean}} [options]
 */
export function navigate(address, { replace = false } = {}) {
  if (mayLeaveFor(new URL(address, location.href).pathname)) {
    history[replace ? 'replaceState' : 'pushState'](null, '', address);
    show();
  }
}

/** After a sign-in: goes on to the page that was asked for. */
export async function enter() {
  await refreshUser();
  const next = new URLSearchParams(location.search).get('next');
  navigate(next?.startsWith(`${BASE}/`) ? next : href('/'), { replace: true });
}

/**
 * @param {Route[]} routes
 * @param {Frame} frame
 */
export function startRouter(routes, frame) {
  site = { routes, frame };
  addEventListener('click', followLink);
  addEventListener('popstate', () => (mayLeaveFor(location.pathname) ? show() : history.pushState(null, '', visit?.address)));
  addEventListener('beforeunload', (event) => visit?.page.isDirty?.() && event.preventDefault());
  apiEvents.addEventListener('unauthorized', () => {
    if (currentUser()) {
      forgetUser();
      askToSignIn();
    }
  });
  show();
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element ? event.target.closest('a') : null;
  const plain = !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (plain && link && !link.target && link.getAttribute('href')?.startsWith(`${BASE}/`)) {
    event.preventDefault();
    navigate(link.href);
  }
}

/** @param {string} pathname */
function mayLeaveFor(pathname) {
  const stays = visit?.page.onMove && find(pathname)?.route === visit.route;
  return stays || !visit?.page.isDirty?.() || confirm('Leave this page, and lose what is not saved?');
}

/** @param {string} pathname */
function find(pathname) {
  for (const route of site.routes) {
    const pattern = route.path.replace(/:(\w+)/g, '(?<$1>[^/]+)').replace(/\/\*(\w+)/, '(?:/(?<$1>.*))?');
    const match = new RegExp(`^${BASE}${pattern}/?$`).exec(pathname);
    if (match) {
      const params = Object.entries(match.groups ?? {}).map(([name, text]) => [name, decodeURIComponent(text ?? '')]);
      return { route, params: /** @type {Record<string, string>} */ (Object.fromEntries(params)) };
    }
  }
  return undefined;
}

function askToSignIn() {
  const next = location.pathname === href('/') ? undefined : location.pathname + location.search;
  history.replaceState(null, '', href('/sign-in', { next }));
  show();
}

async function show() {
  const turn = ++turns;
  const { route, params = {} } = find(location.pathname) ?? {};
  const address = location.pathname + location.search;
  if (visit?.page.onMove && visit.route === route) {
    visit.address = address;
    visit.page.params = params;
    if (visit.page.onMove() !== false) {
      return visit.page.update();
    }
  }
  /** @type {PageModule['default']} */
  let content;
  try {
    if (route?.roles !== 'anyone' && !currentUser()) {
      await refreshUser();
      if (!currentUser()) {
        return askToSignIn();
      }
    }
    const home = menu()[0];
    if (home && [BASE, href('/')].includes(location.pathname)) {
      return navigate(href(home.path.replace(/\/\*\w+/, '')), { replace: true });
    }
    content = await contentOf(route);
  } catch (error) {
    if (error instanceof Problem && error.status === 503) {
      // As during a takeover, or in a site that waits for one.
      setTimeout(() => turn === turns && show(), AGAIN_MILLIS);
      content = () => () => empty('The hub is not available', `${error.message} This page keeps trying.`, 'alert');
    } else {
      content = () => () => failure(error, () => location.reload());
    }
  }
  if (turn === turns) {
    const outlet = Object.assign(document.createElement('div'), { className: 'page' });
    visit?.page.close();
    visit = { page: new Page(outlet, params), route, address };
    visit.page.setTitle(route?.title ?? 'Not found');
    site.frame(menu(), route, outlet);
    visit.page.open(content);
  }
}

const menu = () => site.routes.filter((route) => route.menu && route.roles !== 'anyone' && may(...route.roles));

/**
 * @param {Route | undefined} route
 * @returns {Promise<PageModule['default']>}
 */
async function contentOf(route) {
  if (!route) {
    return () => () => empty('There is no such page', 'Check the address, or choose a page from the menu.', 'search');
  }
  if (route.roles !== 'anyone' && !may(...route.roles)) {
    const roles = route.roles.join(' or ');
    return () => () => empty('This page is not for your role', `It needs the role ${roles}.`, 'lock');
  }
  const [module] = await Promise.all([route.load(), route.style && loadStyle(route.style)]);
  return module.default;
}

/** @param {string} name */
async function loadStyle(name) {
  const href = `${BASE}/assets/styles/${name}`;
  if (!document.querySelector(`link[href="${href}"]`)) {
    await new Promise((onload, onerror) =>
      document.head.append(Object.assign(document.createElement('link'), { rel: 'stylesheet', href, onload, onerror })),
    );
  }
}
