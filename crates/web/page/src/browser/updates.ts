/** Keeps the site for offline use, and calls back once a reload would bring a newer version. */
export async function keepOffline(onUpdate: () => void): Promise<void> {
  try {
    const workers = navigator.serviceWorker;
    let hasVersion = workers.controller !== null;
    workers.addEventListener("controllerchange", () => {
      if (hasVersion) onUpdate();
      hasVersion = true;
    });
    const registration = await workers.register("offline.js");
    // An installed app may not be loaded afresh for weeks.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) registration.update().catch(() => undefined);
    });
  } catch {
    // There are no service workers over plain HTTP or with storage blocked. The game needs none.
  }
}
