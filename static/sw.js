// Android shows notifications only through a service worker. This one caches nothing and intercepts nothing.
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(bringToFront(event.notification.data));
});

async function bringToFront(url) {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find((candidate) => candidate.url === url);
  await (tab ? tab.focus() : self.clients.openWindow(url));
}
