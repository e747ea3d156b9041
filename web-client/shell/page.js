// What each module of pages/ exports as `open`, and what app.js then shows.

/** @typedef {{title?: string, content: HTMLElement}} Page */
/** @typedef {(id: string, query: URLSearchParams) => Promise<Page>} OpenPage */

export {};
