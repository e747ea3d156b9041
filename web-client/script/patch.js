// Applies the patches in a scripted game's `@view` events, and blends two views.

/** @type {(value: any) => boolean} */
const isContainer = (value) => typeof value === "object" && value !== null;

/**
 * A view with a patch applied. What has not changed is shared with the old view, which stays as it
 * is.
 * @param {any} view
 * @param {Record<string, any>} patch
 */
export function patched(view, patch) {
  const isList = Array.isArray(view);
  const shift = (isList && patch.shift) || 0;
  /** @type {any} */
  const next = !isList ? { ...view } : shift < 0 ? [...Array(-shift), ...view] : view.slice(shift);
  if (isList) next.length = patch.length ?? next.length;
  for (const [key, change] of Object.entries(patch)) {
    if (key === "__proto__" || (isList && !/^\d+$/.test(key))) continue;
    if (!isContainer(change)) next[key] = change;
    else if (!Array.isArray(change)) next[key] = patched(next[key], change);
    else if (change.length > 0) next[key] = change[0];
    else delete next[key];
  }
  return next;
}

/**
 * A view with each number part of the way from an earlier view's. Items of a list are paired by
 * their `id` if they have one, and otherwise by their place, so long as the list keeps its length.
 * @param {any} from
 * @param {any} to
 * @param {number} share from 0 to 1
 * @returns {any}
 */
export function blended(from, to, share) {
  if (typeof from === "number" && typeof to === "number") return from + (to - from) * share;
  if (from === to || !isContainer(from) || !isContainer(to)) return to;
  if (!Array.isArray(to)) {
    return Object.fromEntries(
      Object.entries(to).map(([key, item]) => [key, blended(Object(from)[key], item, share)]),
    );
  }
  if (!Array.isArray(from)) return to;
  const byId = new Map(from.map((item) => [item?.id, item]));
  /** @type {(item: any, at: number) => unknown} */
  const earlier = (item, at) =>
    item?.id !== undefined ? byId.get(item.id) : from.length === to.length ? from[at] : undefined;
  return to.map((item, at) => blended(earlier(item, at), item, share));
}
