// A stand-in for a browser maker's push service, on loopback. It shares no code with the server: the VAPID signature
// (RFC 8292) is checked by Node's crypto, and messages (RFC 8291) are decrypted by `http_ece`.
import assert from "node:assert/strict";
import { createECDH, createPublicKey, randomBytes, randomUUID, verify } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { expect } from "@playwright/test";
import ece from "http_ece";

const LONGEST_BODY = 4096;
/** The salt, the record size, and the key with its length. */
const HEADER = 16 + 4 + 1 + 65;
const LONGEST_TOKEN_SECONDS = 24 * 60 * 60;

export class PushService {
  origin = "";
  /** Why each refused request was refused. */
  faults = [];
  #devices = new Map();
  #server = createServer((request, response) =>
    this.#take(request).then(
      (status) => response.writeHead(status).end(),
      (error) => {
        this.faults.push(error.message);
        response.writeHead(400).end();
      },
    ),
  );

  static async start() {
    const service = new PushService();
    await once(service.#server.listen(0, "127.0.0.1"), "listening");
    service.origin = `http://127.0.0.1:${service.#server.address().port}`;
    return service;
  }

  /** One browser's account at the service. */
  device() {
    const path = `/${randomUUID()}`;
    this.#devices.set(path, new Device(this.origin + path));
    return this.#devices.get(path);
  }

  stop() {
    this.#server.close().closeAllConnections();
  }

  async #take(request) {
    const { method, url, headers } = request;
    const [path, serial] = url.split("?");
    const [device, body] = [this.#devices.get(path), await buffer(request)];
    assert.ok(method === "POST" && device?.serverKey, "no such subscription");
    assert.equal(headers["content-encoding"], "aes128gcm");
    assert.match(headers.ttl, /^\d+$/);
    assert.ok(body.length <= LONGEST_BODY, "the body is too long");
    assert.ok(body.readUInt32BE(16) > body.length - HEADER, "the record size must be greater than the record");
    checkVapid(headers.authorization, device.serverKey, this.origin);
    if (Number(serial) <= device.expired) {
      device.refused++;
      return 410;
    }
    device.receive(body);
    return 201;
  }
}

function checkVapid(authorization, serverKey, audience) {
  const [, head, claims, signature, named] = authorization.match(/^vapid t=([\w-]+)\.([\w-]+)\.([\w-]+), ?k=([\w-]+)$/);
  assert.equal(named, serverKey.toString("base64url"), "the key is not the one subscribed with");
  const [x, y] = [serverKey.subarray(1, 33), serverKey.subarray(33)].map((half) => half.toString("base64url"));
  const key = createPublicKey({ format: "jwk", key: { kty: "EC", crv: "P-256", x, y } });
  const signed = Buffer.from(`${head}.${claims}`);
  const isSigned = verify("sha256", signed, { key, dsaEncoding: "ieee-p1363" }, Buffer.from(signature, "base64url"));
  assert.ok(isSigned, "the signature is wrong");

  const [{ alg }, { aud, exp, sub }] = [head, claims].map((part) => JSON.parse(Buffer.from(part, "base64url")));
  assert.deepEqual({ alg, aud }, { alg: "ES256", aud: audience });
  assert.match(sub, /^(https|mailto):/);
  assert.doesNotMatch(sub, /localhost|127\.0\.0\.1/, "Apple's service refuses such a subject");
  const life = exp - Date.now() / 1000;
  assert.ok(life > 0 && life <= LONGEST_TOKEN_SECONDS, "the token's life is wrong");
}

class Device {
  /** The key that the page subscribed with, while it is subscribed. */
  serverKey = null;
  /** How many subscriptions it has made, how many of those the service has given up, and how often it has said so. */
  subscriptions = 0;
  expired = 0;
  refused = 0;
  /** Decrypted, and not yet handed to the browser. */
  waiting = [];
  #keys = createECDH("prime256v1");
  #auth = randomBytes(16);
  #subscription;
  #context;

  constructor(endpoint) {
    const p256dh = this.#keys.generateKeys().toString("base64url");
    this.#subscription = { endpoint, expirationTime: null, keys: { p256dh, auth: this.#auth.toString("base64url") } };
  }

  /** Options for `open`: the browser subscribes here, and never at its maker's service. */
  get options() {
    const prepare = async (page) => {
      this.#context = page.context();
      await this.#context.exposeFunction("standInKey", (...change) => {
        if (change.length) this.serverKey = change[0] && Buffer.from(change[0]);
        if (change[0]) this.subscriptions++;
        return this.serverKey && { key: [...this.serverKey], serial: this.subscriptions };
      });
      await this.#context.addInitScript(replacePushManager, this.#subscription);
    };
    return { permissions: ["notifications"], prepare };
  }

  receive(body) {
    const text = ece.decrypt(body, { version: "aes128gcm", privateKey: this.#keys, authSecret: this.#auth });
    this.waiting.push(text.toString());
  }

  /** Waits for the next message, hands it to the real service worker, and returns the notification that it shows. */
  async nextAlert() {
    await expect.poll(() => this.waiting.length, { intervals: [100] }).toBeGreaterThan(0);
    const data = this.waiting.shift();
    await this.#worker.evaluate(watchNextNotification);
    // DevTools needs a page to speak through. A blank one is no client of the worker.
    const blank = await this.#context.newPage();
    const devtools = await this.#context.newCDPSession(blank);
    const registered = new Promise((resolve) =>
      devtools.on("ServiceWorker.workerRegistrationUpdated", ({ registrations: [first] }) => first && resolve(first)),
    );
    await devtools.send("ServiceWorker.enable");
    const { registrationId, scopeURL } = await registered;
    await devtools.send("ServiceWorker.deliverPushMessage", { origin: new URL(scopeURL).origin, registrationId, data });
    const shown = await this.#worker.evaluate(() => self.nextNotification);
    await blank.close();
    return (await this.notifications()).find(({ tag }) => tag === shown);
  }

  /** Those on show. */
  notifications() {
    return this.#worker.evaluate(async () =>
      (await self.registration.getNotifications()).map(({ title, body, tag, renotify }) => {
        return { title, body, tag, renotify };
      }),
    );
  }

  /** Returns the address that the worker opens. Only a real tap may open a window, so that call is caught. */
  tap({ tag }) {
    return this.#worker.evaluate(async (tag) => {
      const [notification] = await self.registration.getNotifications({ tag });
      return new Promise((resolve) => {
        self.clients.openWindow = resolve;
        const event = new NotificationEvent("notificationclick", { notification });
        self.dispatchEvent(Object.assign(event, { waitUntil() {} }));
      });
    }, tag);
  }

  get #worker() {
    return this.#context.serviceWorkers().at(-1);
  }
}

/** Runs in the worker. Asking for the list instead, while one is being shown, can make Chromium lose it. */
function watchNextNotification() {
  self.nextNotification = new Promise((resolve) => {
    self.registration.showNotification = (title, options) =>
      ServiceWorkerRegistration.prototype.showNotification
        .call(self.registration, title, options)
        .then(() => resolve(options.tag));
  });
}

/** Runs in the page. */
function replacePushManager(json) {
  if (!("PushManager" in window)) return;
  const subscription = (held) =>
    held && {
      endpoint: `${json.endpoint}?${held.serial}`,
      options: { applicationServerKey: Uint8Array.from(held.key).buffer },
      toJSON: () => ({ ...json, endpoint: `${json.endpoint}?${held.serial}` }),
      unsubscribe: () => window.standInKey(null),
    };
  Object.assign(PushManager.prototype, {
    getSubscription: () => window.standInKey().then(subscription),
    subscribe: ({ applicationServerKey }) => window.standInKey([...applicationServerKey]).then(subscription),
  });
}
