// Shows "your turn" notices. It handles no request and caches nothing, so a page is never stale.
self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("push", (event) => {
  const { title, body, path, language } = event.data.json();
  // A table's new notice replaces its last one.
  event.waitUntil(
    self.registration.showNotification(title, {
      body,
      lang: language,
      tag: path,
      renotify: true,
      data: { path },
      icon: "{% static 'notices/icon-192.png' %}",
      badge: "{% static 'notices/badge-96.png' %}",
    }),
  );
});

// Another page is never taken over: a text may be in the writing there.
async function openTable(path) {
  const pages = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const page = pages.find(({ url }) => new URL(url).pathname === path);
  return page ? page.focus() : self.clients.openWindow(path);
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openTable(event.notification.data.path));
});
