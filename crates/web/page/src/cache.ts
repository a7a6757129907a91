/**
 * How the names of the offline caches begin, for the site at that address. Other copies of the site
 * may share the origin, and so its caches.
 */
export function cachePrefix(site: string): string {
  return `quoridor ${site} `;
}
