// A network with nothing but loopback, so that a host can reach the scripted model and nothing else.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";

const asRoot = process.getuid() === 0;

/** Resolves to a socket that listens inside the network, and the words that run a command there. */
export async function privateNetwork(sandbox) {
  const holder = spawn(
    "unshare",
    [...(asRoot ? [] : ["--map-root-user"]), "--net", process.execPath, import.meta.filename],
    {
      stdio: ["ignore", "inherit", "inherit", "ipc"],
      env: { PATH: "/usr/sbin:/usr/bin:/sbin:/bin" },
    },
  );
  sandbox.defer(() => holder.kill());
  const failed = once(holder, "exit").then(() => [undefined, undefined]);
  const [, listener] = await Promise.race([once(holder, "message"), failed]);
  if (!listener) throw new Error("These tests need network namespaces, `unshare` and `ip`.");
  const user = asRoot ? [] : ["--user", "--preserve-credentials"];
  return { listener, enter: ["nsenter", "--target", String(holder.pid), ...user, "--net"] };
}

if (process.argv[1] === import.meta.filename) {
  execFileSync("ip", ["link", "set", "lo", "up"]);
  const server = createServer().listen(0, "127.0.0.1", () => process.send("listening", server, () => server.close()));
  process.on("disconnect", () => process.exit());
}
