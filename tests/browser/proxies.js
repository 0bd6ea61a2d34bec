// nginx and Caddy, run on the configurations in docs/hosting/ with only addresses and file names changed.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";

export const isInstalled = (program) => spawnSync("sh", ["-c", `command -v ${program}`]).status === 0;

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

const isListening = (port) =>
  new Promise((resolve) => {
    const socket = connect(port, "127.0.0.1", () => resolve(Boolean(socket.end())));
    socket.on("error", () => resolve(false));
  });

async function documented(file, changes) {
  let text = await readFile(join("docs/hosting", file), "utf8");
  // The test of a quiet socket goes by the proxies' own timeouts.
  expect(text).not.toMatch(/(read|send|write|stream|idle)\w*_?timeout/);
  for (const [from, to] of changes) {
    expect(text).toContain(from);
    text = text.replaceAll(from, to);
  }
  return text;
}

/** Runs a proxy in a folder of its own, which holds a certificate. Returns the way to stop it. */
async function run(port, configuration, program, flags) {
  const folder = await mkdtemp(join(tmpdir(), "yokohama-proxy-"));
  const certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost";
  execFileSync("openssl", `${certificate} -keyout key.pem -out cert.pem`.split(" "), { cwd: folder, stdio: "ignore" });
  await writeFile(join(folder, "configuration"), configuration);
  const env = { ...process.env, XDG_DATA_HOME: folder, XDG_CONFIG_HOME: folder };
  const child = spawn(program, flags(folder), { cwd: folder, env, stdio: ["ignore", "ignore", "inherit"] });
  await expect.poll(() => isListening(port)).toBe(true);
  return async () => {
    if (child.kill()) await once(child, "exit");
    await rm(folder, { recursive: true, force: true });
  };
}

function nginx(port, site) {
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path ${use};`);
  const configuration = `daemon off; master_process off; pid nginx.pid; error_log stderr crit; events {}
    http { access_log off; ${folders.join(" ")}\n${site} }`;
  return run(port, configuration, "nginx", (folder) => ["-p", folder, "-e", "stderr", "-c", "configuration"]);
}

/** nginx drops a socket that has been quiet for this long, unless it is told otherwise. */
export const NGINX_TIMEOUT_SECONDS = 60;

export async function nginxWithHttps(port, upstream, timeoutSeconds = NGINX_TIMEOUT_SECONDS) {
  const site = await documented("nginx.conf", [
    ["127.0.0.1:8080", upstream],
    ["listen 443", `listen 127.0.0.1:${port}`],
    ["/etc/letsencrypt/live/example.com/fullchain.pem", "cert.pem"],
    ["/etc/letsencrypt/live/example.com/privkey.pem", "key.pem"],
  ]);
  return nginx(port, `proxy_read_timeout ${timeoutSeconds}s;\n${site}`);
}

export async function nginxAsBalancer(port, [one, two]) {
  const site = await documented("balancer.conf", [
    ["one:8080", one],
    ["two:8080", two],
    ["listen 8080", `listen 127.0.0.1:${port}`],
    ["listen [::]:8080;", ""],
  ]);
  return nginx(port, site);
}

export async function caddyWithHttps(port, upstream) {
  const site = await documented("Caddyfile", [
    ["127.0.0.1:8080", upstream],
    ["example.com {", `https://localhost:${port} {\n tls cert.pem key.pem`],
  ]);
  const offline = "{\n admin off\n auto_https off\n default_bind 127.0.0.1\n log {\n level ERROR\n }\n}\n";
  return run(port, offline + site, "caddy", () => ["run", "--adapter", "caddyfile", "--config", "configuration"]);
}
