// A game's own files run in workers. A worker's security policy forbids it the network, and this
// takes away its other ways to the site's storage and tabs.

const WAYS_OUT =
  `indexedDB caches navigator cookieStore BroadcastChannel Worker SharedWorker Notification
  fetch XMLHttpRequest WebSocket WebSocketStream WebTransport EventSource importScripts
  webkitRequestFileSystem webkitRequestFileSystemSync webkitResolveLocalFileSystemURL
  webkitResolveLocalFileSystemSyncURL`.split(/\s+/);

export function confineWorker() {
  for (let holder = globalThis; holder; holder = Object.getPrototypeOf(holder)) {
    for (const name of WAYS_OUT) Reflect.deleteProperty(holder, name);
  }
}
