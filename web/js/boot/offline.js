// Installs the service worker, which keeps the whole site for use without a network.
import { pause } from "../pause.js";
import { release, siteUrl } from "./release.js";

const WORKER_URL = siteUrl("service-worker.js");
const FIRST_RETRY_SECONDS = 15;

const next = (target, type) =>
  new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

/** Whether a worker that is installing ends up in charge. */
async function takesOver(worker) {
  while (!["activated", "redundant"].includes(worker.state)) await next(worker, "statechange");
  return worker.state === "activated";
}

async function holdsEverything(worker) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ release: release.id }, [port2]);
  port1.start();
  return (await next(port1, "message")).data;
}

/** Install the newest release; false if that was cut short and should be tried again. */
async function install(workers) {
  const registration = await workers.register(WORKER_URL);
  const announce = async () => {
    const isReady = registration.active && (await holdsEverything(registration.active));
    if (isReady) document.documentElement.dataset.offline = "ready";
    return isReady;
  };
  if (registration.active) {
    await announce();
    await registration.update();
  }
  const arriving = registration.installing ?? registration.waiting;
  return (!arriving || (await takesOver(arriving))) && announce();
}

// Sandboxed frames, blocked storage and plain http have no service workers. The page works without
// one, and never claims to be ready for offline use.
function serviceWorkers() {
  try {
    return navigator.serviceWorker;
  } catch {
    return undefined;
  }
}

export const isCached = () => serviceWorkers()?.controller?.scriptURL === WORKER_URL;

/** Resolves to true once the newest release is cached, or to false if that cannot be done here. */
export async function keepForOffline() {
  const workers = serviceWorkers();
  const isAllowed = await workers?.getRegistration().then(() => true, () => false);
  if (!isAllowed) return false;
  for (let seconds = FIRST_RETRY_SECONDS; !(await install(workers).catch(() => false)); ) {
    await Promise.race([pause(seconds * 1000), next(globalThis, "online")]);
    seconds = Math.min(seconds * 2, 3600);
  }
  return true;
}
